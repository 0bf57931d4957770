// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/shared/workerThread.hpp"
#include "runtime/atomic.hpp"
#include "runtime/cpuTimeCounters.hpp"

using CpuGroup = CPUTimeGroups::CPUTimeType;

volatile jlong NumaGenCpuTime::_service_nanos = 0;

static bool has_cpu_counters() {
  return UsePerfData && os::is_thread_cpu_time_supported();
}

void NumaGenCpuTime::create_counters() {
  CPUTimeCounters::create_counter(CpuGroup::gc_parallel_workers);
  CPUTimeCounters::create_counter(CpuGroup::gc_conc_mark);
  CPUTimeCounters::create_counter(CpuGroup::gc_service);
}

void NumaGenCpuTime::publish_total() {
  CPUTimeCounters::update_counter(CpuGroup::gc_service, Atomic::load(&_service_nanos));
  CPUTimeCounters::publish_gc_total_cpu_time();
}

void NumaGenCpuTime::record_pause(const WorkerThreads* workers) {
  if (!has_cpu_counters()) {
    return;
  }
  {
    ThreadTotalCPUTimeClosure sum(CpuGroup::gc_parallel_workers);
    workers->threads_do(&sum);
  }
  publish_total();
}

void NumaGenCpuTime::record_marking(const WorkerThreads* markers) {
  if (!has_cpu_counters()) {
    return;
  }
  {
    ThreadTotalCPUTimeClosure sum(CpuGroup::gc_conc_mark);
    sum.do_thread(Thread::current());
    markers->threads_do(&sum);
  }
  publish_total();
}

void NumaGenCpuTime::record_service() {
  static THREAD_LOCAL jlong recorded_nanos = 0;
  if (has_cpu_counters()) {
    const jlong nanos = os::current_thread_cpu_time();
    Atomic::add(&_service_nanos, nanos - recorded_nanos);
    recorded_nanos = nanos;
  }
}
