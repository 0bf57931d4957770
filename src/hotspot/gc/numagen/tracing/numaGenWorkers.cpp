// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenTopology.hpp"
#include "gc/numagen/tracing/numaGenWorkers.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/taskqueue.inline.hpp"
#include "logging/log.hpp"
#include "utilities/bitMap.inline.hpp"

NumaGenWorkers::NumaGenWorkers(const NumaGenWorkerCount::Settings& settings)
  : NumaGenTeam("NumaGen Worker", settings.max_workers),
    _settings(settings),
    _queues(max_workers()),
    _busy_by_node(new Busy[settings.nodes]),
    _partial_arrays(max_workers()) {
  for (uint id = 0; id < max_workers(); id++) {
    _queues.register_queue(id, new NumaGenTaskQueue());
  }
  for (uint node = 0; node < settings.nodes; node++) {
    // The spare bits keep the nodes' maps in different cache lines.
    _busy_by_node[node].ids.initialize(max_workers() + DEFAULT_PADDING_SIZE * BitsPerByte);
  }
}

void NumaGenWorkers::activate(const NumaGenWorkerCount::Pause& pause) {
  set_active_workers(NumaGenWorkerCount::choose(_settings, pause));
  log_info(gc, task)("Using %u workers of %u", active_workers(), max_workers());
  log_debug(gc, ergo)("Workers: %u for %zuK to trace, %zuK to collect, %zu threads and %zuK of room", active_workers(),
                      pause.traced / K, pause.collected / K, pause.threads, MIN2(pause.room, MaxHeapSize) / K);
}

bool NumaGenWorkers::steal_from(size_t victim_id, ScannerTask& task) {
  NumaGenTaskQueue::PopResult result = NumaGenTaskQueue::PopResult::Contended;
  while (result == NumaGenTaskQueue::PopResult::Contended) {
    result = queue(checked_cast<uint>(victim_id))->pop_global(task);
  }
  return result == NumaGenTaskQueue::PopResult::Success;
}

bool NumaGenWorkers::steal_on_node(uint node, uint thief_id, Loot* loot) {
  const BitMap& busy = _busy_by_node[node].ids;
  const auto steal_among = [&](size_t from, size_t limit) {
    for (size_t id = busy.find_first_set_bit(from, limit); id < limit; id = busy.find_first_set_bit(id + 1, limit)) {
      if (id != thief_id && steal_from(id, loot->task)) {
        loot->tasks_left = queue(checked_cast<uint>(id))->size();
        return true;
      }
    }
    return false;
  };
  const uint start = static_cast<uint>(queue(thief_id)->next_random_queue_id()) % active_workers();
  return steal_among(start, active_workers()) || steal_among(0, start);
}

bool NumaGenWorkers::steal(const NumaGenTopology& topology, uint thief_node, uint thief_id, Loot* loot) {
  for (uint rank = 0; rank < topology.node_count(); rank++) {
    if (steal_on_node(topology.nearest(thief_node, rank), thief_id, loot)) {
      loot->is_remote = rank > 0;
      return true;
    }
  }
  return false;
}
