// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATISTICS_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATISTICS_HPP

#include "gc/numagen/base/numaGenCounters.hpp"
#include "memory/allStatic.hpp"

// The counters of all threads, added up only when someone asks.
class NumaGenStatistics : AllStatic {
  static NumaGenCounters _exited;
  static uint _young_pauses;
  static uint _full_pauses;
  static double _pause_seconds;

public:
  // Moves the thread's counters here.
  static void add_exited_thread(NumaGenCounters& counters);

  // A running thread's share lacks its current TLAB.
  static NumaGenCounters total();

  static void add_pause(bool is_full, double seconds);

  // What became of the allocated bytes, and how long collecting them took.
  static void print_summary_on(outputStream* st);
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATISTICS_HPP
