// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENWORKERS_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENWORKERS_HPP

#include "gc/shared/partialArrayState.hpp"
#include "gc/shared/taskqueue.hpp"
#include "gc/shared/workerThread.hpp"

using NumaGenTaskQueue = OverflowTaskQueue<ScannerTask, mtGC>;

// The threads that run pauses, each pinned to a node, and their work queues.
class NumaGenWorkers : public WorkerThreads {
  GenericTaskQueueSet<NumaGenTaskQueue, mtGC> _queues;
  volatile uint* const _queue_nodes;
  PartialArrayStateManager _partial_arrays;

  void on_create_worker(WorkerThread* worker) override;

public:
  explicit NumaGenWorkers(uint max_workers);

  // Chooses how many workers the coming pause uses.
  void activate();

  TaskQueueSetSuper* queues() { return &_queues; }
  NumaGenTaskQueue* queue(uint worker_id) { return _queues.queue(worker_id); }
  PartialArrayStateManager* partial_arrays() { return &_partial_arrays; }

  // Each task deals out worker ids anew, so a thread says where it is when it starts. Returns the node.
  uint announce(uint worker_id);

  bool steal_on_node(uint worker_id, ScannerTask& task);
  bool steal_anywhere(uint worker_id, ScannerTask& task) { return _queues.steal(worker_id, task); }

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
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENWORKERS_HPP
