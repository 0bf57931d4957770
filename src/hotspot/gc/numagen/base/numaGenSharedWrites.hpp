// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENSHAREDWRITES_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENSHAREDWRITES_HPP

#include "logging/log.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"

class outputStream;

// Counts what would slow down allocation on a machine with many cores: writes to the
// locks and cache lines that all nodes share, and waits for any of the collector's locks.
class NumaGenSharedWrites : AllStatic {
public:
  enum Kind { EdenUse, LocalHeapClaims, Allocation, WatchedAllocation, PerfCounters, AllPools, LockWaits, KindCount };

private:
  static volatile uint64_t _counts[KindCount];

public:
  // The count is shared too, so it is kept only for those who ask.
  static bool is_on() { return log_is_enabled(Debug, gc, stats); }

  static void count(Kind kind) {
    if (is_on()) {
      Atomic::inc(&_counts[kind], memory_order_relaxed);
    }
  }

  static void print_on(outputStream* st, uint64_t allocated_bytes);
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENSHAREDWRITES_HPP
