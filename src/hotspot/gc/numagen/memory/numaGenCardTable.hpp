// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP

#include "gc/numagen/memory/numaGenCardMap.hpp"
#include "runtime/atomic.hpp"

// The remembered set: a field of an old object that refers to a young one lies on
// a dirty card. Dirty is zero, and so is every card that is not old. The table
// thus doubles as the barrier's filter for a thread without private objects,
// whose only duty is to dirty clean cards.
//
// Whoever dirties a card also flags its chunk, so that a pause need not read the cards of untouched old data.
class NumaGenCardTable {
  NumaGenCardMap<uint8_t> _cards;
  const HeapWord* _heap_start = nullptr;
  uint8_t* _chunk_flags = nullptr;

  size_t chunk_of(const void* addr) const { return pointer_delta(addr, _heap_start, NumaGenChunkBytes); }

public:
  static const uint8_t Dirty = 0;
  static const uint8_t Clean = 3; // Above all values of the other filter, so one test tells the barrier which it has.
  static const uint8_t Flagged = 1;
  static const int LogCardsPerChunk = NumaGenChunkShift - NumaGenCardShift;

  void initialize(const HeapWord* heap_start, void* storage, uint8_t* chunk_flags) {
    _cards.initialize(heap_start, storage);
    _heap_start = heap_start;
    _chunk_flags = chunk_flags;
  }

  const void* biased_base() const { return _cards.biased_base(); }

  // The address of a card's entry, shifted by LogCardsPerChunk, indexes this.
  const void* biased_chunk_flags() const {
    const uintptr_t first_entry = uintptr_t(_cards.entry(_heap_start));
    assert(is_aligned(first_entry, 1 << LogCardsPerChunk), "a chunk's entries must differ in their low bits only");
    return reinterpret_cast<const void*>(uintptr_t(_chunk_flags) - (first_entry >> LogCardsPerChunk));
  }

  bool is_flagged(size_t chunk) const { return _chunk_flags[chunk] == Flagged; }
  size_t next_flagged(size_t from, size_t limit) const {
    return numagen_find_chunk(_chunk_flags, Flagged, from, limit);
  }

  // Before its cards are cleaned.
  void unflag(size_t chunk) { Atomic::release_store(&_chunk_flags[chunk], uint8_t(0)); }

  // The tests here and below keep the cache lines shared.
  void flag(size_t chunk) {
    if (!is_flagged(chunk)) {
      _chunk_flags[chunk] = Flagged;
    }
  }

  bool is_dirty(const void* addr) const { return *_cards.entry(addr) == Dirty; }

  void dirty(const void* addr) {
    if (!is_dirty(addr)) {
      *_cards.entry(addr) = Dirty;
      flag(chunk_of(addr));
    }
  }

  void dirty(const void* start, const void* end) {
    for (const char* card = align_down(static_cast<const char*>(start), NumaGenCardBytes); card < end;
         card += NumaGenCardBytes) {
      dirty(card);
    }
  }

  // The chunks are no longer old.
  void reset(MemRegion chunks) { _cards.fill(chunks.start(), chunks.end(), Dirty); }

  void clean(MemRegion range) { _cards.fill(range.start(), range.end(), Clean); }

  // Calls function(MemRegion) with each run of dirty cards that touches the range, which starts on a card.
  template <typename Function>
  void dirty_runs_do(MemRegion range, Function function) const {
    HeapWord* const limit = align_up(range.end(), NumaGenCardBytes);
    for (HeapWord* start = _cards.find(Dirty, range.start(), limit); start < limit;) {
      HeapWord* const end = _cards.find(Clean, start, limit);
      function(MemRegion(start, end));
      start = _cards.find(Dirty, end, limit);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP
