// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMAGENEARLYPAUSES_HPP
#define SHARE_GC_NUMAGEN_NUMAGENEARLYPAUSES_HPP

#include "gc/numagen/global/numaGenEarlyPausePolicy.hpp"
#include "memory/allocation.hpp"
#include "memory/padded.hpp"
#include "runtime/atomic.hpp"

class NumaGenBeans;
class NumaGenMonitoring;

// Follows what all threads allocate, and ends the eden's budget when its policy wants a pause.
class NumaGenEarlyPauses : public CHeapObj<mtGC> {
  const NumaGenMonitoring* const _monitoring;
  const NumaGenBeans* const _beans;
  NumaGenEarlyPausePolicy _policy; // Changes only in pauses.

  DEFINE_PAD_MINUS_SIZE(0, DEFAULT_PADDING_SIZE, 0);
  volatile size_t _allocated_bytes = 0; // Since the last pause.
  volatile size_t _watched_bytes = 0;
  DEFINE_PAD_MINUS_SIZE(1, DEFAULT_PADDING_SIZE, 0);

  NumaGenEarlyPausePolicy::State state() const;

public:
  NumaGenEarlyPauses(const NumaGenMonitoring* monitoring, const NumaGenBeans* beans,
                     const NumaGenEarlyPausePolicy::Settings& settings)
    : _monitoring(monitoring), _beans(beans), _policy(settings) {}

  // A thread reports once it has allocated this much. All threads together thus hold back a fraction of an eden.
  static size_t report_bytes();

  // Returns what has been reported since the last pause.
  size_t report_allocation(size_t bytes);

  size_t allocated_bytes() const { return Atomic::load(&_allocated_bytes); }
  bool should_tenure_all() const { return _policy.should_tenure_all(state()); }
  bool should_be_full() const { return _policy.should_be_full(state()); }
  void record_pause(bool is_full, bool has_young_watchers);
};

#endif // SHARE_GC_NUMAGEN_NUMAGENEARLYPAUSES_HPP
