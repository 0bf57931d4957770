// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentCycle.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenSparseChunks.hpp"
#include "gc/numagen/numaGenConcurrentThread.hpp"
#include "gc/numagen/numaGenVMOperations.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "logging/log.hpp"
#include "runtime/mutexLocker.hpp"
#include "runtime/vmThread.hpp"

NumaGenConcurrentThread::NumaGenConcurrentThread(WorkerThreads* workers, NumaGenMonitoring* monitoring,
                                                 const NumaGenConcurrentPolicy::Settings& settings)
  : _workers(workers), _monitoring(monitoring), _policy(settings, NumaGenEden::budget().limit()) {
  follow_policy();
  set_name("NumaGen Cycles");
  create_and_start();
}

void NumaGenConcurrentThread::follow_policy() {
  Atomic::store(&_trigger_bytes, _policy.trigger());
  NumaGenSparseChunks::want_dense_chunks_from(_policy.dense_from());
}

bool NumaGenConcurrentThread::is_due() const {
  return NumaGenSparseChunks::unavailable_bytes() >= Atomic::load(&_trigger_bytes) &&
         os::elapsedTime() >= Atomic::load(&_rested_at_seconds);
}

void NumaGenConcurrentThread::request_cycle_if_due() {
  if (Atomic::load(&_is_requested)) {
    // If all processors are busy, the cycle would wait out a time slice at each step while the eden grows.
    os::naked_yield();
  } else if (is_due() && !Atomic::cmpxchg(&_is_requested, false, true)) {
    _requests.signal();
  }
}

void NumaGenConcurrentThread::run_service() {
  for (_requests.wait(); !should_terminate(); _requests.wait()) {
    VM_NumaGenConcurrentCycle op(this);
    VMThread::execute(&op);
    Atomic::release_store(&_is_requested, false);
  }
}

void NumaGenConcurrentThread::stop_service() {
  _requests.signal();
}

void NumaGenConcurrentThread::run_cycle_if_due() {
  // Until it releases this lock, a thread that asked for a pause may own memory that no root refers to.
  if (Heap_lock->is_locked() || !is_due()) {
    return;
  }
  if (_policy.prefers_pause()) {
    _early_tenuring = _policy.has_found_too_much() ? NumaGenEarlyTenuring::All : NumaGenEarlyTenuring::Marked;
    NumaGenEden::budget().end();
    Atomic::store(&_trigger_bytes, NumaGenConcurrentPolicy::Never);
    return;
  }
  const size_t reused_bytes = _offered_bytes - NumaGenSparseChunks::bytes();
  const double start = os::elapsedTime();
  const NumaGenConcurrentCycle::Result result = NumaGenConcurrentCycle(_workers).run();
  const double end = os::elapsedTime();

  const bool is_complete = result.obstacle == nullptr;
  const size_t eden_bytes = NumaGenSparseChunks::unavailable_bytes();
  // The clock misses what Java threads did, and the prices miss a cold cache.
  const double cost = MAX2(static_cast<double>(result.cpu_nanos) / NANOSECS_PER_SEC, result.work.seconds());
  _policy.record_cycle({is_complete, cost, result.freed_bytes + reused_bytes, eden_bytes, result.lasting_objects,
                        result.is_too_much_work()});
  _offered_bytes = result.offered_bytes;
  follow_policy();
  Atomic::store(&_rested_at_seconds, end + _policy.rest_seconds());

  NumaGenStatistics::add_concurrent_cycle(is_complete, result.freed_bytes);
  _monitoring->follow_eden();
  log_debug(gc, marking)(
      "Concurrent Cycle%s%s: freed %zuK, offered %zuK, eden %zuK, %u rounds, %zu objects, %zu references, "
      "%.3fms, cost %.3fms",
      is_complete ? "" : " abandoned, ", is_complete ? "" : result.obstacle, result.freed_bytes / K,
      result.offered_bytes / K, eden_bytes / K, result.rounds, result.work.objects, result.work.references,
      (end - start) * MILLIUNITS, cost * MILLIUNITS);
}

void NumaGenConcurrentThread::record_pause(size_t eden_bytes_before) {
  _early_tenuring = NumaGenEarlyTenuring::None;
  _offered_bytes = 0;
  _policy.record_pause(eden_bytes_before, NumaGenEden::budget().limit());
  follow_policy();
}
