// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "runtime/os.hpp"
#include "runtime/safepoint.hpp"

#include <sched.h>

NumaGenTeam::Task::Task(const char* name, uint workers) : WorkerTask(name), _arrivals(workers, sched_getcpu()) {}

void NumaGenTeam::Task::work(uint worker_id) {
  // The kernel chooses a processor anew after the shortest sleep. Yielding would give a busy neighbour a whole turn.
  // A marker must not sleep, since the next safepoint would wait for it.
  if (SafepointSynchronize::is_at_safepoint() && _arrivals.arrive(sched_getcpu())) {
    os::naked_short_nanosleep(NANOUNITS / MICROUNITS);
  }
  const jlong start = os::current_thread_cpu_time();
  timed_work(worker_id);
  _arrivals.leave();
  const jlong nanos = os::current_thread_cpu_time() - start;
  for (jlong busiest = Atomic::load(&_busiest_nanos); busiest < nanos;) {
    busiest = Atomic::cmpxchg(&_busiest_nanos, busiest, nanos, memory_order_relaxed);
  }
}

void NumaGenTeam::on_create_worker(WorkerThread* worker) {
  _pinning.follow_cpus(this);
  _pinning.add(worker);
}

void NumaGenTeam::run_timed(Task* task) {
  _pinning.follow_cpus(this);
  const jlong start = os::javaTimeNanos();
  run_task(task);
  _waited_nanos += os::javaTimeNanos() - start - task->busiest_nanos();
}
