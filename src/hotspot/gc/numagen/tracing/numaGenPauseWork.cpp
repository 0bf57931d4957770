// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/tracing/numaGenPauseWork.hpp"
#include "gc/shared/workerThread.hpp"
#include "logging/log.hpp"
#include "memory/iterator.hpp"
#include "runtime/os.hpp"

void NumaGenPauseWork::read_workers(Times* times) const {
  class Reader : public ThreadClosure {
    Times* const _times;

  public:
    explicit Reader(Times* times) : _times(times) {}
    void do_thread(Thread* thread) override { _times->append(os::thread_cpu_time(thread)); }
  } reader(times);
  _workers->threads_do(&reader);
}

NumaGenPauseWork::NumaGenPauseWork(const WorkerThreads* workers)
  : _workers(workers), _is_on(log_is_enabled(Debug, gc, cpu)) {
  if (_is_on) {
    read_workers(&_workers_before);
    _own_before = os::current_thread_cpu_time();
  }
}

static double millis(jlong nanos) {
  return static_cast<double>(nanos) / NANOSECS_PER_MILLISEC;
}

NumaGenPauseWork::~NumaGenPauseWork() {
  if (!_is_on) {
    return;
  }
  const jlong serial = os::current_thread_cpu_time() - _own_before;
  Times after;
  read_workers(&after);
  jlong parallel = 0;
  jlong busiest = 0;
  for (int i = 0; i < after.length(); i++) {
    // The pause may have started further workers.
    const jlong nanos = after.at(i) - _workers_before.at_grow(i, 0);
    parallel += nanos;
    busiest = MAX2(busiest, nanos);
  }
  const uint count = _workers->active_workers();
  log_debug(gc, cpu)("Serial %.3fms, parallel %.3fms in %u workers, imbalance %.3fms", millis(serial), millis(parallel),
                     count, millis(MAX2<jlong>(0, busiest - parallel / count)));
}
