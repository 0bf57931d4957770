// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENFREERANGES_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENFREERANGES_HPP

#include "gc/numagen/policy/numaGenRangeEconomy.hpp"
#include "memory/memRegion.hpp"

// The runs of dead objects in one old chunk that are long enough to allocate in, in the order of their addresses.
// Each is a filler array, so the chunk stays parsable, and its elements link it to the next.
class NumaGenFreeRanges {
  friend class NumaGenFreeLists;

  struct Range {
    uintptr_t filler_header[3]; // The longest that an array has.
    size_t words;
    Range* next;
    Range* next_list; // Of a first range that waits in NumaGenFreeLists.

    HeapWord* start() { return reinterpret_cast<HeapWord*>(this); }
    void set(size_t word_count, Range* successor);
  };

  Range* _first = nullptr;

public:
  static const size_t MinWords = NumaGenRangeEconomy::ShortestBytes / HeapWordSize;

  class Builder;

  bool is_empty() const { return _first == nullptr; }

  // Whether an object can be put in so much room, with a filler after it if any room is left.
  static bool fits(size_t words, size_t room_words);

  // Takes the next range in which an object fits, or about the desired part of it, and drops those before. The result
  // is empty if none is near. Adds all that leaves the list to passed_words.
  MemRegion take(size_t words, size_t desired_words, size_t* passed_words);
};

class NumaGenFreeRanges::Builder {
  const size_t _min_words;
  NumaGenFreeRanges _ranges;
  Range* _last = nullptr;
  size_t _words = 0;

public:
  explicit Builder(size_t min_words) : _min_words(min_words) { assert(min_words >= MinWords, "no room for the links"); }

  // One filler covers it, and it lies after all others.
  void add_if_long(MemRegion filled);

  NumaGenFreeRanges ranges() const { return _ranges; }
  size_t words() const { return _words; }
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENFREERANGES_HPP
