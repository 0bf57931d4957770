// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/tracing/numaGenTracer.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcTrace.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/referenceProcessor.hpp"
#include "gc/shared/referenceProcessorPhaseTimes.hpp"
#include "gc/shared/taskqueue.inline.hpp"
#include "gc/shared/weakProcessor.inline.hpp"
#include "gc/shared/weakProcessorTimes.hpp"
#include "logging/log.hpp"

// Elements of an array that make one task.
static const size_t ArraySliceLength = 512;

// Tracing less takes no longer than the cache misses of the steal. The waits that follow bound how late a trace can
// end.
static const size_t WorthwhileStealWords = 16 * K / HeapWordSize;
static const uint MaxTasksOfList = 4; // One link's other fields.
static const jlong MinHoldBackNanos = 250;
static const jlong MaxHoldBackNanos = 64000;

NumaGenTracer::NumaGenTracer(NumaGenWorkers* workers, uint worker_id)
  : _workers(workers),
    _worker_id(worker_id),
    _queue(workers->queue(worker_id)),
    _splitter(workers->partial_arrays(), workers->active_workers(), ArraySliceLength) {}

void NumaGenTracer::become_busy() {
  if (!_is_busy) {
    _is_busy = true;
    _node = NumaGenNuma::current_node();
    _workers->set_busy(_worker_id, _node, true);
  }
}

// Workers that keep stealing the next link of a list from each other are several times slower than one alone.
void NumaGenTracer::hold_back_after(size_t stolen_words, uint tasks_left) {
  if (stolen_words >= WorthwhileStealWords || tasks_left > MaxTasksOfList) {
    _hold_back_nanos /= 2;
    return;
  }
  _hold_back_nanos = clamp(2 * _hold_back_nanos, MinHoldBackNanos, MaxHoldBackNanos);
  for (const jlong end = os::javaTimeNanos() + _hold_back_nanos; os::javaTimeNanos() < end;) {
    SpinPause();
  }
}

void NumaGenTracer::complete(TaskTerminator* terminator) {
  become_busy();
  drain();
  do {
    for (NumaGenWorkers::Loot loot = {}; _workers->steal(NumaGenNuma::topology(), _node, _worker_id, &loot);) {
      (loot.is_remote ? _remote_steals : _local_steals)++;
      const size_t words_before = _traced_words;
      become_busy();
      process_stolen(loot.task);
      drain();
      hold_back_after(_traced_words - words_before, loot.tasks_left);
    }
    if (_is_busy) {
      _is_busy = false;
      _workers->set_busy(_worker_id, _node, false);
    }
  } while (!terminator->offer_termination());
}

void NumaGenTracer::log_work(const char* verb) const {
  log_debug(gc, task)("Worker %u (node %d) %s %zu bytes, %zu local steals, %zu remote steals", _worker_id,
                      NumaGenNuma::topology().id_of(_node), verb, _traced_words * HeapWordSize, _local_steals,
                      _remote_steals);
}

NumaGenTracers::~NumaGenTracers() {
  for (NumaGenTracer* tracer : _tracers) {
    delete tracer;
  }
  _workers->partial_arrays()->reset();
}

size_t NumaGenTracers::traced_words() const {
  size_t words = 0;
  for (const NumaGenTracer* tracer : _tracers) {
    words += tracer->traced_words();
  }
  return words;
}

void NumaGenTracers::log_work(const char* verb) const {
  for (const NumaGenTracer* tracer : _tracers) {
    tracer->log_work(verb);
  }
}

class NumaGenReferenceTask : public RefProcProxyTask {
  class Completion : public VoidClosure {
    NumaGenTracer* const _tracer;
    TaskTerminator* const _terminator;

  public:
    Completion(NumaGenTracer* tracer, TaskTerminator* terminator) : _tracer(tracer), _terminator(terminator) {}

    void do_void() override {
      if (_terminator == nullptr) {
        _tracer->drain();
      } else {
        _tracer->complete(_terminator);
      }
    }
  };

  const NumaGenTracers* const _tracers;
  BoolObjectClosure* const _is_alive;
  TaskTerminator _terminator;

  void prepare_run_task_hook() override { _terminator.reset_for_reuse(_queue_count); }

public:
  NumaGenReferenceTask(NumaGenWorkers* workers, const NumaGenTracers* tracers, BoolObjectClosure* is_alive)
    : RefProcProxyTask("NumaGen References", workers->max_workers()),
      _tracers(tracers),
      _is_alive(is_alive),
      _terminator(workers->max_workers(), workers->queues()) {}

  void work(uint worker_id) override {
    // A single thread goes through all the lists with the first tracer.
    const bool is_parallel = _tm == RefProcThreadModel::Multi;
    NumaGenTracer* const tracer = _tracers->at(is_parallel ? worker_id : 0);
    BarrierEnqueueDiscoveredFieldClosure enqueue;
    Completion completion(tracer, is_parallel && _marks_oops_alive ? &_terminator : nullptr);
    _rp_task->rp_work(worker_id, _is_alive, tracer->keep_alive(), &enqueue, &completion);
  }
};

void NumaGenTracers::process_references(ReferenceProcessor* processor, BoolObjectClosure* is_alive, GCTimer* timer,
                                        GCTracer* events) {
  GCTraceTime(Info, gc, phases) time("Process References", timer);
  processor->set_active_mt_degree(_workers->active_workers());
  ReferenceProcessorPhaseTimes phase_times(timer, processor->max_num_queues());
  NumaGenReferenceTask task(_workers, this, is_alive);
  events->report_gc_reference_stats(processor->process_discovered_references(task, phase_times));
  phase_times.print_all_references();
}

void NumaGenTracers::process_weak_roots(BoolObjectClosure* is_alive, GCTimer* timer) {
  GCTraceTime(Info, gc, phases) time("Process Weak Roots", timer);
  for (NumaGenTracer* tracer : _tracers) {
    tracer->flush_strings();
  }
  const uint worth = WeakProcessor::ergo_workers(UINT_MAX);
  const uint count = MIN2(worth, _workers->active_workers());
  WeakProcessorTimes times(count);
  WeakProcessor::Task task(&times, count);
  _workers->share("NumaGen Weak Roots", worth, [&](uint worker_id) {
    task.work(worker_id, is_alive, at(worker_id)->weak_root_closure());
    at(worker_id)->drain();
  });
  task.report_num_dead();
  times.log_subtotals(1 /* indent */);
}
