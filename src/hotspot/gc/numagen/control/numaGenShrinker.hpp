// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENSHRINKER_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENSHRINKER_HPP

#include "memory/allocation.hpp"

class NumaGenTeam;

// Uncommits what exceeds the capacity that the last collection of old data has chosen.
class NumaGenShrinker {
  static const size_t AnyCapacity = SIZE_MAX;

  size_t _capacity = AnyCapacity; // Changes in pauses, and in a step while it keeps them out.

public:
  // In a pause.
  void shrink_now(size_t capacity, NumaGenTeam* workers);
  void shrink_later(size_t capacity) { _capacity = capacity; }

  // For a concurrent thread.
  bool has_surplus() const { return _capacity != AnyCapacity; }
  void step();
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENSHRINKER_HPP
