// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBEREDSETS_HPP
#define SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBEREDSETS_HPP

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/policy/numaGenBands.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"
#include "utilities/count_trailing_zeros.hpp"

// The remembered sets of the collection set, whose numbered groups leave in order. There are 64 sets, and each old
// chunk holds its own part of every one: a bit for each of its cards, which makes one cache line.
//
// An old object's field that refers to a group lies on a card that is dirty, names it, or is in the group's set, unless
// the object is unscrubbed or leaves no later than the group. While a band is being sorted, the card may still be in
// the band's former set instead. A needless entry costs only time.
//
// The parts lie where the marks were, so all of a chunk's must have been emptied before it is freed or marked again.
class NumaGenRememberedSets : AllStatic {
public:
  using Mask = uint64_t;

  // One worker's part in keeping the sets.
  class Writer {
    size_t _added[NumaGenBands::MaxSets] = {};
    size_t _distinct = 0;

  public:
    Writer() = default;
    ~Writer();
    NONCOPYABLE(Writer);

    // The field is in the heap, and the value is an object.
    inline void remember(const void* field, oop value);

    // For a chunk that has just been scrubbed.
    void count_distinct_cards(size_t index);
  };

private:
  static const size_t PartWords = NumaGenChunkWords / NumaGenCardWords / BitsPerLong;

  static NumaGenBands _bands;
  static bool _has_roots;
  static uint16_t* _ranks;                              // For each chunk: its group plus one, or zero if it stays.
  static volatile Mask* _used_sets;                     // For each chunk.
  static volatile size_t _cards[NumaGenBands::MaxSets]; // How many each set has.
  static volatile size_t _distinct_cards;

  static uint64_t* words_of(size_t index, uint set) {
    return NumaGenTables::remembered_sets().entry(NumaGenChunks::bottom_of(index)) + set * PartWords;
  }
  static bool try_add(const void* field, uint set);

public:
  static void initialize();

  static bool is_in_use() { return _bands.has_groups(); }
  static void begin(uint groups, uint sets);
  static void end() {
    _bands.clear();
    _has_roots = false;
  }

  // From the first mixed pause on, a class loader or compiled method that refers to a group is remembered
  // as if it referred to a young object. Mixed pauses thus need not look at the others.
  static bool has_roots() { return _has_roots; }
  static void begin_roots() { _has_roots = true; }

  static const NumaGenBands& bands() { return _bands; }
  static void open_next_band();

  static bool is_in_group(size_t index) { return _ranks[index] != 0; }
  static bool is_in_group(oop obj) { return is_in_group(NumaGenChunks::index_of(cast_from_oop<HeapWord*>(obj))); }

  // For generated code: address >> NumaGenChunkShift indexes this, and only the entries of such chunks are not zero.
  static const uint16_t* biased_ranks() {
    return _ranks - (uintptr_t(NumaGenChunks::bottom_of(0)) >> NumaGenChunkShift);
  }

  static void join_group(size_t index, uint group) { _ranks[index] = checked_cast<uint16_t>(group + 1); }
  static void leave_group(size_t index) { _ranks[index] = 0; }

  // A group that shares its set is taken to have an equal part of it.
  static size_t card_count(uint group);

  // How many cards the scrubber has put in any set.
  static size_t distinct_cards() { return Atomic::load(&_distinct_cards); }

  static bool has_any(size_t index) { return Atomic::load(&_used_sets[index]) != 0; }

  // The first chunk in [from, limit) that has cards in one of the sets, or limit.
  static size_t next_with_cards(Mask sets, size_t from, size_t limit);

  // Empties a chunk's part of these sets, and calls function(HeapWord* card) for each card that was in any of them.
  // No one else may be adding to them.
  template <typename Function>
  static void take_cards(Mask sets, size_t index, Function function);
};

inline void NumaGenRememberedSets::Writer::remember(const void* field, oop value) {
  const uint rank = _ranks[NumaGenChunks::index_of(cast_from_oop<HeapWord*>(value))];
  if (rank == 0) {
    return;
  }
  // A holder that leaves earlier is remembered then, where it lands.
  const uint own_rank = _ranks[NumaGenChunks::index_of(field)];
  const uint set = _bands.set_of(rank - 1);
  if ((own_rank == 0 || own_rank > rank) && try_add(field, set)) {
    _added[set]++;
  }
}

template <typename Function>
void NumaGenRememberedSets::take_cards(Mask sets, size_t index, Function function) {
  uint64_t cards[PartWords] = {};
  const Mask used = sets & Atomic::fetch_then_and(&_used_sets[index], ~sets, memory_order_relaxed);
  for (Mask left = used; left != 0; left &= left - 1) {
    uint64_t* const words = words_of(index, count_trailing_zeros(left));
    for (size_t i = 0; i < PartWords; i++) {
      cards[i] |= words[i];
      words[i] = 0;
    }
  }
  for (size_t i = 0; i < PartWords; i++) {
    for (uint64_t left = cards[i]; left != 0; left &= left - 1) {
      function(NumaGenChunks::bottom_of(index) + (i * BitsPerLong + count_trailing_zeros(left)) * NumaGenCardWords);
    }
  }
}

#endif // SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBEREDSETS_HPP
