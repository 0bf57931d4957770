// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENWORKERS_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENWORKERS_HPP

#include "gc/numagen/policy/numaGenWorkerCount.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/shared/partialArrayState.hpp"
#include "gc/shared/taskqueue.hpp"
#include "utilities/bitMap.hpp"

class NumaGenTopology;

using NumaGenTaskQueue = OverflowTaskQueue<ScannerTask, mtGC>;

// The threads that run pauses, and their work queues.
class NumaGenWorkers : public NumaGenTeam {
public:
  struct Loot {
    ScannerTask task;
    uint tasks_left; // In the victim's queue.
    bool is_remote;
  };

private:
  struct Busy : public CHeapObj<mtGC> {
    CHeapBitMap ids{mtGC};
  };

  const NumaGenWorkerCount::Settings _settings;
  GenericTaskQueueSet<NumaGenTaskQueue, mtGC> _queues;
  Busy* const _busy_by_node;
  PartialArrayStateManager _partial_arrays;

  bool steal_from(size_t victim_id, ScannerTask& task);
  bool steal_on_node(uint node, uint thief_id, Loot* loot);

public:
  explicit NumaGenWorkers(const NumaGenWorkerCount::Settings& settings);

  // Chooses how many workers the coming pause uses.
  void activate(const NumaGenWorkerCount::Pause& pause);

  TaskQueueSetSuper* queues() { return &_queues; }
  NumaGenTaskQueue* queue(uint worker_id) { return _queues.queue(worker_id); }
  PartialArrayStateManager* partial_arrays() { return &_partial_arrays; }

  // Thieves look only at the queues of busy workers, so a steal fails quickly when the work runs out.
  void set_busy(uint worker_id, uint node, bool is_busy) { _busy_by_node[node].ids.par_at_put(worker_id, is_busy); }

  // Takes a task from the nearest node that has one.
  bool steal(const NumaGenTopology& topology, uint thief_node, uint thief_id, Loot* loot);
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENWORKERS_HPP
