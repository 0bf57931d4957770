// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENTRACER_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENTRACER_HPP

#include "gc/numagen/tracing/numaGenStringDedup.hpp"
#include "gc/numagen/tracing/numaGenWorkers.hpp"
#include "gc/shared/partialArraySplitter.hpp"
#include "gc/shared/taskqueue.hpp"
#include "gc/shared/taskTerminator.hpp"
#include "memory/iterator.hpp"

class GCTimer;
class GCTracer;
class ReferenceProcessor;

// One worker's part in a parallel trace: what copying and marking have in common.
class NumaGenTracer : public CHeapObj<mtGC> {
  NumaGenWorkers* const _workers;
  const uint _worker_id;
  uint _node = 0;
  bool _is_busy = false;
  size_t _local_steals = 0;
  size_t _remote_steals = 0;
  jlong _hold_back_nanos = 0;

  // The newest task stays out of the queue, where each pop costs a fence. A list thus needs no queue at all.
  ScannerTask _newest;
  bool _has_newest = false;

  void hold_back_after(size_t stolen_words, uint tasks_left);
  inline bool pop_task(ScannerTask& task);

protected:
  // A shorter array is not worth sharing among workers.
  static const int MinSplitLength = 1024;

  NumaGenTaskQueue* const _queue;
  PartialArraySplitter _splitter;
  NumaGenStringDedup _strings;
  size_t _traced_words = 0;

  virtual void process_stolen(ScannerTask task) = 0;

  inline void push_task(ScannerTask task);

  template <typename Function>
  inline void drain_with(Function process);

public:
  NumaGenTracer(NumaGenWorkers* workers, uint worker_id);
  virtual ~NumaGenTracer() = default;

  uint node() const { return _node; }
  size_t traced_words() const { return _traced_words; }

  // Lets others steal. Each task deals out worker ids anew, so this also finds the node.
  void become_busy();

  // Keeps a field's value alive, and updates the field before it returns.
  virtual OopClosure* keep_alive() = 0;

  // The same for a slot outside the heap.
  virtual OopClosure* root_closure() = 0;

  // The same for one that must not keep an old object alive.
  virtual OopClosure* weak_root_closure() { return root_closure(); }

  // Empties this tracer's queue.
  virtual void drain() = 0;

  // Drains and steals until all workers are out of work.
  void complete(TaskTerminator* terminator);

  void flush_strings() { _strings.flush(); }
  void log_work(const char* verb) const;
};

// The tracers of one pause, one for each active worker.
class NumaGenTracers : public StackObj {
  NumaGenWorkers* const _workers;
  GrowableArrayCHeap<NumaGenTracer*, mtGC> _tracers;

public:
  explicit NumaGenTracers(NumaGenWorkers* workers) : _workers(workers) {}
  ~NumaGenTracers();
  NONCOPYABLE(NumaGenTracers);

  void add(NumaGenTracer* tracer) { _tracers.append(tracer); }
  NumaGenTracer* at(uint worker_id) const { return _tracers.at(static_cast<int>(worker_id)); }
  size_t traced_words() const;
  void log_work(const char* verb) const;

  // Calls function(NumaGenTracer*) in each active worker, and traces all that it has kept alive.
  template <typename Function>
  void trace(const char* name, Function function) {
    TaskTerminator terminator(_workers->active_workers(), _workers->queues());
    _workers->run(name, [&](uint worker_id) {
      NumaGenTracer* const tracer = at(worker_id);
      tracer->become_busy();
      function(tracer);
      tracer->complete(&terminator);
    });
  }

  // Clears or keeps the referents of the discovered references, and traces on from those kept.
  void process_references(ReferenceProcessor* processor, BoolObjectClosure* is_alive, GCTimer* timer, GCTracer* events);

  // The same for the weak roots.
  void process_weak_roots(BoolObjectClosure* is_alive, GCTimer* timer);
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENTRACER_HPP
