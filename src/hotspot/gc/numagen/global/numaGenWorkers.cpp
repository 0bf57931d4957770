// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenWorkers.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/numa/numaGenPinning.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/taskqueue.inline.hpp"
#include "logging/log.hpp"

NumaGenWorkers::NumaGenWorkers(const NumaGenWorkerCount::Settings& settings)
  : WorkerThreads("NumaGen Worker", settings.max_workers),
    _settings(settings),
    _queues(max_workers()),
    _queue_nodes(NEW_C_HEAP_ARRAY(uint, max_workers(), mtGC)),
    _partial_arrays(max_workers()) {
  for (uint id = 0; id < max_workers(); id++) {
    _queues.register_queue(id, new NumaGenTaskQueue());
    _queue_nodes[id] = 0;
  }
}

void NumaGenWorkers::on_create_worker(WorkerThread* worker) {
  NumaGenPinning::pin_worker(worker);
}

void NumaGenWorkers::activate(const NumaGenWorkerCount::Pause& pause) {
  set_active_workers(NumaGenWorkerCount::choose(_settings, pause));
  log_info(gc, task)("Using %u workers of %u", active_workers(), max_workers());
  log_debug(gc, ergo)("Workers: %u for %zuK to trace, %zuK to collect, %zu threads and %zuK of room", active_workers(),
                      pause.traced / K, pause.collected / K, pause.threads, MIN2(pause.room, MaxHeapSize) / K);
}

uint NumaGenWorkers::announce(uint worker_id) {
  const uint node = NumaGenNuma::current_node();
  Atomic::store(&_queue_nodes[worker_id], node);
  return node;
}

bool NumaGenWorkers::steal_on_node(uint worker_id, ScannerTask& task) {
  // A victim's node may be stale, which only makes a steal remote.
  const uint node = _queue_nodes[worker_id];
  const uint count = active_workers();
  const uint start = static_cast<uint>(queue(worker_id)->next_random_queue_id());
  for (uint i = 0; i < count; i++) {
    const uint victim = (start + i) % count;
    if (victim == worker_id || Atomic::load(&_queue_nodes[victim]) != node) {
      continue;
    }
    NumaGenTaskQueue::PopResult result = NumaGenTaskQueue::PopResult::Contended;
    while (result == NumaGenTaskQueue::PopResult::Contended) {
      result = queue(victim)->pop_global(task);
    }
    if (result == NumaGenTaskQueue::PopResult::Success) {
      return true;
    }
  }
  return false;
}
