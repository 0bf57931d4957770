// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENWORKERS_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENWORKERS_HPP

#include "gc/numagen/global/numaGenWorkerCount.hpp"
#include "gc/shared/partialArrayState.hpp"
#include "gc/shared/taskqueue.hpp"
#include "gc/shared/workerThread.hpp"
#include "runtime/atomic.hpp"
#include "utilities/bitMap.hpp"

// Deals out the indices below a count, each to one worker.
class NumaGenIndexClaimer : public StackObj {
  const size_t _count;
  volatile size_t _claimed = 0;

public:
  explicit NumaGenIndexClaimer(size_t count) : _count(count) {}

  // Calls function(size_t index) until all are claimed, by this worker or by others.
  template <typename Function>
  void claim_all(Function function) {
    for (size_t i = Atomic::fetch_then_add(&_claimed, size_t(1)); i < _count;
         i = Atomic::fetch_then_add(&_claimed, size_t(1))) {
      function(i);
    }
  }
};

using NumaGenTaskQueue = OverflowTaskQueue<ScannerTask, mtGC>;

// The threads that run pauses, each pinned to a node, and their work queues.
class NumaGenWorkers : public WorkerThreads {
  struct Busy : public CHeapObj<mtGC> {
    CHeapBitMap ids{mtGC};
  };

  const NumaGenWorkerCount::Settings _settings;
  GenericTaskQueueSet<NumaGenTaskQueue, mtGC> _queues;
  Busy* const _busy_by_node;
  PartialArrayStateManager _partial_arrays;

  void on_create_worker(WorkerThread* worker) override;
  bool steal_from(size_t victim_id, ScannerTask& task);

public:
  explicit NumaGenWorkers(const NumaGenWorkerCount::Settings& settings);

  // Chooses how many workers the coming pause uses.
  void activate(const NumaGenWorkerCount::Pause& pause);

  TaskQueueSetSuper* queues() { return &_queues; }
  NumaGenTaskQueue* queue(uint worker_id) { return _queues.queue(worker_id); }
  PartialArrayStateManager* partial_arrays() { return &_partial_arrays; }

  // Thieves look only at the queues of busy workers, so a steal fails quickly when the work runs out.
  void set_busy(uint worker_id, uint node, bool is_busy) { _busy_by_node[node].ids.par_at_put(worker_id, is_busy); }
  bool steal_on_node(uint node, uint thief_id, ScannerTask& task);

  // Calls function(uint worker_id) in every active worker, and waits for them.
  template <typename Function>
  void run(const char* name, Function function) {
    class Task : public WorkerTask {
      const Function& _function;

    public:
      Task(const char* name, const Function& function) : WorkerTask(name), _function(function) {}
      void work(uint worker_id) override { _function(worker_id); }
    } task(name, function);
    run_task(&task);
  }

  // The same for work that keeps no more than so many busy. Less than two workers' worth is done by the caller.
  template <typename Function>
  void share(const char* name, size_t worth, Function function) {
    if (worth < 2) {
      function(0);
      return;
    }
    const WithActiveWorkers fewer(this, checked_cast<uint>(MIN2<size_t>(worth, active_workers())));
    run(name, function);
  }

  // Shares the calls of function(uint worker_id, size_t index), for each index below the count.
  template <typename Function>
  void for_each(const char* name, size_t count, size_t worth, Function function) {
    NumaGenIndexClaimer indices(count);
    share(name, worth, [&](uint worker_id) { indices.claim_all([&](size_t index) { function(worker_id, index); }); });
  }
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENWORKERS_HPP
