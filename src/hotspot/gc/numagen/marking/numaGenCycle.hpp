// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENCYCLE_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENCYCLE_HPP

#include "gc/numagen/base/numaGenPhase.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"

// The state of the collection of old data, which all others read. It changes only in pauses, or in a suspendible
// thread.
class NumaGenCycle : AllStatic {
  friend class NumaGenOldCollector;

  static volatile NumaGenPhase _phase;
  static volatile uint _markings;

public:
  static NumaGenPhase phase() { return Atomic::load(&_phase); }
  static address phase_address() { return reinterpret_cast<address>(const_cast<NumaGenPhase*>(&_phase)); }
  static bool is_in(NumaGenPhase wanted) { return phase() == wanted; }

  // How many have started.
  static uint markings() { return Atomic::load(&_markings); }

  static bool is_marking() { return is_in(NumaGenPhase::Starting) || is_in(NumaGenPhase::Marking); }
  static bool uses_marks() { return is_marking() || is_in(NumaGenPhase::Scrubbing); }

  // The pause that starts a marking leaves what it tenures to be judged like other old data.
  static bool marks_tenured() { return is_in(NumaGenPhase::Marking); }
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENCYCLE_HPP
