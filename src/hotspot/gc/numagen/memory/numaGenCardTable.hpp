// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP

#include "gc/numagen/memory/numaGenCardMap.hpp"

// The remembered set: a field of an old object that refers to a young one lies on
// a dirty card. Dirty is zero, and so is every card that is not old. The table
// thus doubles as the barrier's filter for a thread without private objects,
// whose only duty is to dirty clean cards.
class NumaGenCardTable {
  NumaGenCardFlags _cards;

public:
  static const uint8_t Dirty = NumaGenCardFlags::Clear;
  static const uint8_t Clean = NumaGenCardFlags::Set;

  void initialize(const HeapWord* heap_start, void* storage) { _cards.initialize(heap_start, storage); }
  const void* biased_base() const { return _cards.biased_base(); }

  bool is_dirty(const void* addr) const { return *_cards.entry(addr) == Dirty; }

  void dirty(const void* addr) {
    // The test keeps the cache line shared.
    if (!is_dirty(addr)) {
      *_cards.entry(addr) = Dirty;
    }
  }

  void dirty(const void* start, const void* end) { _cards.fill(start, end, Dirty); }
  void clean(MemRegion range) { _cards.fill(range.start(), range.end(), Clean); }

  // Calls function(MemRegion) with each run of dirty cards that touches the range, which starts on a card.
  template <typename Function>
  void dirty_runs_do(MemRegion range, Function function) const {
    HeapWord* const limit = align_up(range.end(), NumaGenCardBytes);
    for (MemRegion run = _cards.next_clear_run(range.start(), limit); !run.is_empty();
         run = _cards.next_clear_run(run.end(), limit)) {
      function(run);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP
