// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP

#include "gc/numagen/memory/numaGenCardMap.hpp"
#include "runtime/atomic.hpp"
#include "utilities/count_trailing_zeros.hpp"

// The remembered set: a field of an old object that refers to a young one lies on
// a dirty card. Dirty is zero, and so is every card that is not old. The table
// thus doubles as the barrier's filter for a thread without private objects,
// whose only duty is to dirty clean cards.
//
// Most cards get one such store between two pauses, and reading a whole card costs many times as much as that field. So
// generated code turns a clean card into a note, which names the field. The next such store dirties it. For all
// other purposes a note is a clean card.
//
// Whoever changes a clean card also flags its chunk, so that a pause need not read the cards of untouched old data.
class NumaGenCardTable {
  NumaGenCardMap<uint8_t> _cards;
  const HeapWord* _heap_start = nullptr;
  uint8_t* _chunk_flags = nullptr;

  size_t chunk_of(const void* addr) const { return pointer_delta(addr, _heap_start, NumaGenChunkBytes); }

public:
  static const uint8_t Dirty = 0;
  static const uint8_t Clean = 3; // Above all values of the other filter, so one test tells the barrier which it has.
  static const uint8_t Remembered = 4; // In a mixed pause: clean, but it may refer to the groups that are leaving.
  static const uint8_t Note = 0x80;    // Plus the field's offset in the card, in units of the smallest field.
  static const int LogNoteUnit = LogBytesPerInt;
  static_assert(NumaGenCardBytes >> LogNoteUnit == Note, "the offsets fill the other bits");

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

  const uint8_t* cards_of(size_t chunk) const { return _cards.entry(_heap_start + chunk * NumaGenChunkWords); }

  // Before its cards are cleaned.
  void unflag(size_t chunk) { Atomic::release_store(&_chunk_flags[chunk], uint8_t(0)); }

  // The tests here and below keep the cache lines shared.
  void flag(size_t chunk) {
    if (!is_flagged(chunk)) {
      _chunk_flags[chunk] = Flagged;
    }
  }

  bool is_dirty(const void* addr) const { return *_cards.entry(addr) == Dirty; }

  static uint8_t note_for(const void* field) { return static_cast<uint8_t>(uintptr_t(field) >> LogNoteUnit) | Note; }

  // Whether the next pause will read the field.
  bool covers(const void* field) const {
    const uint8_t card = *_cards.entry(field);
    return (card == Dirty || card == Remembered || card == note_for(field)) && is_flagged(chunk_of(field));
  }

  // Each card has one caller. A note may be for a young value, and so cannot just be replaced.
  void remember(const void* card) {
    *_cards.entry(card) = *_cards.entry(card) == Clean ? Remembered : Dirty;
    flag(chunk_of(card));
  }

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

  // Cleans the cards that touch the range, which starts a chunk. It calls on_field(void*) for each
  // note, and on_run(MemRegion, bool is_dirty) for each run of cards that are all dirty or all remembered.
  template <typename OnField, typename OnRun>
  void take(MemRegion range, OnField on_field, OnRun on_run) {
    assert(is_aligned(range.start(), NumaGenChunkBytes), "the entries are read in words");
    const uint64_t all_clean = ~uint64_t(0) / max_jubyte * Clean;
    uint8_t* const limit = _cards.entry(align_up(range.end(), NumaGenCardBytes));
    for (uint8_t* next = _cards.entry(range.start()); next < limit;) {
      uint8_t* const word = align_down(next, sizeof(uint64_t));
      const uint64_t unclean = (*reinterpret_cast<uint64_t*>(word) ^ all_clean) >> (BitsPerByte * (next - word));
      uint8_t* const first = unclean == 0 ? limit : next + count_trailing_zeros(unclean) / BitsPerByte;
      if (first >= limit) {
        next = word + sizeof(uint64_t);
        continue;
      }
      const uint8_t card = *first;
      next = first;
      do {
        *next++ = Clean;
      } while (card < Note && next < limit && *next == card);
      if (card >= Note) {
        on_field(reinterpret_cast<char*>(_cards.card_of(first)) + ((card - Note) << LogNoteUnit));
      } else {
        on_run(MemRegion(_cards.card_of(first), _cards.card_of(next)), card == Dirty);
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDTABLE_HPP
