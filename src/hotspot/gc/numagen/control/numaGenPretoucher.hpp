// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENPRETOUCHER_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENPRETOUCHER_HPP

#include "gc/shared/concurrentGCThread.hpp"
#include "runtime/semaphore.hpp"

// Touches the memory that the next pause will copy into, shortly before the eden is full. Page faults can take
// longer than the copying itself, and they come in no pattern that the pause goal could predict.
class NumaGenPretoucher : public ConcurrentGCThread {
  static const size_t Never = SIZE_MAX;

  size_t _copied_bytes = 0; // Changes in pauses.
  volatile size_t _due_eden_bytes = Never;
  Semaphore _requests;

  bool try_touch();

  void run_service() override;
  void stop_service() override { _requests.signal(); }

public:
  explicit NumaGenPretoucher(size_t expected_copies);

  // At the end of a pause, when the eden has its budget.
  void start_eden(size_t expected_copies);

  // For a thread that has taken memory. It never waits.
  void follow_eden();

  // For a concurrent thread that is about to ask for a pause before the eden is full. It does the touching itself.
  void prepare_early_pause();
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENPRETOUCHER_HPP
