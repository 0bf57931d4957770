// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PROFILE_NUMAGENESCAPEPROFILER_HPP
#define SHARE_GC_NUMAGEN_PROFILE_NUMAGENESCAPEPROFILER_HPP

#include "gc/numagen/profile/numaGenStoreSite.hpp"
#include "gc/numagen/profile/numaGenTally.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"

class Klass;
class PlatformMutex;
class Thread;

// Samples publications, and adds up their bytes by class and place, and by stack.
//
// A store is not a safepoint, so compiled code knows its line only under
// DebugNonSafepoints. That is turned on along with the profile. Older code is
// compiled again if it is caught publishing, and the rest is left alone.
class NumaGenEscapeProfiler : AllStatic {
  static PlatformMutex* _lock;
  static NumaGenTally* _places;
  static NumaGenTally* _stacks;

  static volatile bool _is_on;
  static bool _owns_debug_flag;
  static volatile int _last_vague_compile_id; // Code up to this one has no lines for its stores.
  static volatile int _caught_compile_id;     // Zero, or such code that is waiting to be compiled again.

  static void record(Thread* current, const NumaGenStoreSite& site, const Klass* klass, size_t bytes);

public:
  static void initialize();

  // Starting discards the earlier samples. Stopping keeps them.
  static void start();
  static void stop();
  static bool is_on() { return Atomic::load(&_is_on); }
  static bool has_run() { return Atomic::load(&_places) != nullptr; }

  // The current thread has published an instance of the class, and so many bytes
  // with it. Like publication, this can run in a leaf call and under any lock.
  static void on_publication(Thread* current, const NumaGenStoreSite& site, const Klass* klass, size_t bytes);

  // May stop for a safepoint.
  static void recompile_caught_code();

  static GrowableArray<NumaGenTally::Entry> places();
  static GrowableArray<NumaGenTally::Entry> stacks();
};

#endif // SHARE_GC_NUMAGEN_PROFILE_NUMAGENESCAPEPROFILER_HPP
