// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENDEATHWATCH_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENDEATHWATCH_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

class Symbol;

// Tells whether the program has asked to hear of an object's death, which only a pause can detect. It asks
// by registering a reference with a queue, as cleaners and finalization do, or by making a weak handle.
// An early pause then lets cleaners and profilers learn of deaths as soon as they would under Parallel.
class NumaGenDeathWatch : AllStatic {
  // Reference.countCleanable knows this layout. It picks a counter by its thread's id, so that few threads share one.
  static const size_t CleanableCounters = 128;
  struct alignas(128) Counter {
    volatile int64_t value;
  };

  static Counter _cleanables[CleanableCounters];
  static volatile int64_t _fewest_cleanables; // That were seen to be open since the last reset.
  static int _any_registered_offset;          // Of a static field that Reference keeps for us.

  static Symbol* _queue_class_name;
  static Symbol* _null_queue_name;
  static volatile bool _has_new_handle;

  static int64_t open_cleanables();
  static bool has_new_cleanables();

public:
  static void initialize();

  static void note_weak_handle();

  // Since the last reset, which is at a safepoint. A resource that the program has closed again does not count.
  static bool has_new_watchers();
  static void reset();

  // The queue of a reference that has none. Null until there has been such a reference.
  static oop null_queue();
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENDEATHWATCH_HPP
