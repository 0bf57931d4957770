// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMAGENCONCURRENTTHREAD_HPP
#define SHARE_GC_NUMAGEN_NUMAGENCONCURRENTTHREAD_HPP

#include "gc/numagen/concurrent/numaGenConcurrentPolicy.hpp"
#include "gc/numagen/global/numaGenTenuring.hpp"
#include "gc/shared/concurrentGCThread.hpp"
#include "runtime/semaphore.hpp"

class NumaGenMonitoring;
class WorkerThreads;

// Asks the VM thread for concurrent cycles, so that no Java thread has to wait for one.
class NumaGenConcurrentThread : public ConcurrentGCThread {
  WorkerThreads* const _workers;
  NumaGenMonitoring* const _monitoring;
  NumaGenConcurrentPolicy _policy; // Used by the VM thread only.
  NumaGenEarlyTenuring _early_tenuring = NumaGenEarlyTenuring::None;
  size_t _offered_bytes = 0; // By the last cycle.

  // The policy's latest answers, for all threads.
  volatile size_t _trigger_bytes;
  volatile double _rested_at_seconds = 0;

  volatile bool _is_requested = false;
  Semaphore _requests;

  bool is_due() const;
  void follow_policy();

  void run_service() override;
  void stop_service() override;

public:
  NumaGenConcurrentThread(WorkerThreads* workers, NumaGenMonitoring* monitoring,
                          const NumaGenConcurrentPolicy::Settings& settings);

  // Never waits.
  void request_cycle_if_due();

  // On the VM thread.
  void run_cycle_if_due();
  NumaGenEarlyTenuring early_tenuring() const { return _early_tenuring; }
  void record_pause(size_t eden_bytes_before);
};

#endif // SHARE_GC_NUMAGEN_NUMAGENCONCURRENTTHREAD_HPP
