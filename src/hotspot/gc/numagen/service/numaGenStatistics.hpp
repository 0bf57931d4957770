// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATISTICS_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATISTICS_HPP

#include "gc/numagen/base/numaGenCounters.hpp"
#include "memory/allStatic.hpp"

class PlatformMutex;

// The counters of all threads, added up only when someone asks.
class NumaGenStatistics : AllStatic {
  static NumaGenCounters _exited;
  static PlatformMutex*
      _exit_lock; // Without it, a sum could miss all that an exiting thread has done, or have it twice.
  static double _pause_seconds;

  // Written by the VM thread only.
  static uint64_t _markings;
  static uint64_t _evacuated_bytes;
  static uint64_t _pretenured_bytes;
  static uint64_t _reused_bytes; // The part of those that were born in free ranges.

  template <typename Function>
  static void counters_do(Function function);

public:
  static void initialize();

  // Moves the thread's counters here.
  static void add_exited_thread(NumaGenCounters& counters);

  // A running thread's share lacks its current TLAB.
  static NumaGenCounters total();

  // Cheaper than the total.
  struct Turnover {
    uint64_t allocated;
    uint64_t died_locally;
  };
  static Turnover turnover();

  static void add_pause(double seconds) { _pause_seconds += seconds; }
  static void add_marking() { _markings++; }
  static void add_evacuated(size_t bytes) { _evacuated_bytes += bytes; }
  static void add_pretenured(size_t bytes, size_t reused) {
    _pretenured_bytes += bytes;
    _reused_bytes += reused;
  }
  static uint64_t pretenured_bytes() { return _pretenured_bytes; }

  // One `name: value` to a line.
  static void print_counters_on(outputStream* st);

  // What became of the allocated bytes, and how long collecting them took.
  static void print_summary_on(outputStream* st);

  // For Flight Recorder. It stops no thread.
  static void send_event();

  // Compares a young pause with the goal, in the only event that Mission Control reads for that.
  static void send_goal_event(double mutator_seconds, double pause_seconds);
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATISTICS_HPP
