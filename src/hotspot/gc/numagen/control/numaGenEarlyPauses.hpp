// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENEARLYPAUSES_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENEARLYPAUSES_HPP

#include "gc/numagen/base/numaGenNodeCounter.hpp"
#include "gc/numagen/policy/numaGenEarlyPausePolicy.hpp"
#include "memory/allocation.hpp"

class NumaGenBeans;
class NumaGenDirector;
class NumaGenMonitoring;

// Follows what all threads allocate, and ends the eden's budget when the director wants a pause.
class NumaGenEarlyPauses : public CHeapObj<mtGC> {
  const NumaGenMonitoring* const _monitoring;
  const NumaGenBeans* const _beans;
  const NumaGenDirector* const _director;

  // Since the last pause.
  NumaGenNodeCounter _allocated;
  NumaGenNodeCounter _watched;
  volatile size_t _passed_budgets = 0;

public:
  NumaGenEarlyPauses(const NumaGenMonitoring* monitoring, const NumaGenBeans* beans, const NumaGenDirector* director);

  // A thread reports once it has allocated this much. All threads together thus hold back a fraction of an eden.
  static size_t report_bytes();

  // True for one caller each time that another eden's budget has been allocated without a pause.
  bool report_allocation(uint node, size_t bytes);

  size_t allocated_bytes() const { return _allocated.value(); }
  NumaGenEarlyPausePolicy::State state() const;

  // Whether the program has made references with queues, or weak handles, since the last pause.
  bool has_new_watchers() const;

  // At the end of a pause.
  void reset();
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENEARLYPAUSES_HPP
