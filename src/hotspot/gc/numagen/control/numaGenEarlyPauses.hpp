// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENEARLYPAUSES_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENEARLYPAUSES_HPP

#include "gc/numagen/base/numaGenNodeCounter.hpp"
#include "gc/numagen/policy/numaGenEarlyPausePolicy.hpp"
#include "memory/allocation.hpp"

class NumaGenBeans;
class NumaGenMonitoring;

// Follows what all threads allocate, and ends the eden's budget when its policy wants a pause.
class NumaGenEarlyPauses : public CHeapObj<mtGC> {
  const NumaGenMonitoring* const _monitoring;
  const NumaGenBeans* const _beans;
  NumaGenEarlyPausePolicy _policy; // Changes only in pauses.

  // Since the last pause.
  NumaGenNodeCounter _allocated;
  NumaGenNodeCounter _watched;
  volatile size_t _passed_budgets = 0;

  NumaGenEarlyPausePolicy::State state() const;

public:
  NumaGenEarlyPauses(const NumaGenMonitoring* monitoring, const NumaGenBeans* beans,
                     const NumaGenEarlyPausePolicy::Settings& settings);

  // A thread reports once it has allocated this much. All threads together thus hold back a fraction of an eden.
  static size_t report_bytes();

  // True for one caller each time that another eden's budget has been allocated without a pause.
  bool report_allocation(uint node, size_t bytes);

  size_t allocated_bytes() const { return _allocated.value(); }
  bool should_tenure_all() const { return _policy.should_tenure_all(state()); }
  bool should_collect_old() const { return _policy.should_collect_old(state()); }
  bool is_warning_overdue() const { return _policy.is_warning_overdue(state()); }
  void record_pause(bool is_full, bool has_collected_old, bool has_young_watchers);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENEARLYPAUSES_HPP
