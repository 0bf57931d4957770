// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKS_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKS_HPP

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"

// What the concurrent marking of old data has found. An object's first word is marked, in the part of the
// marks that belongs to old chunks. What pauses tenure meanwhile is marked as a whole range.
//
// When marking has finished, a chunk is unscrubbed until its dead objects have been overwritten. Their
// classes and referents may be gone, so only the marks tell where its objects are.
class NumaGenOldMarks : AllStatic {
  enum class State : uint8_t { Parsable, Unscrubbed };

  // A count of words, and above it one of objects, so that a marker adds to both at once.
  static const int WordCountBits = 40;

  static volatile uint64_t* _counts; // By the chunk in which an object starts.
  static State* _states;

public:
  static void initialize();

  static bool is_marked(const HeapWord* start) { return NumaGenTables::marks().is_set(start); }
  static bool is_marked(oop obj) { return is_marked(cast_from_oop<HeapWord*>(obj)); }

  // Young objects are left to young pauses.
  static bool is_alive(oop obj) { return !NumaGenChunks::is_old(obj) || is_marked(obj); }
  static bool is_dead(oop obj) { return !is_alive(obj); }

  // True if the caller is the first to reach an old object, and must see to its scanning.
  static bool try_mark(oop obj) {
    return !is_alive(obj) && NumaGenTables::marks().try_set(cast_from_oop<HeapWord*>(obj), 1);
  }

  // Marks what the chunk has been given since it was last opened to scans.
  static void mark_tenured(const NumaGenChunk* chunk);

  // Marks memory of one chunk in which nothing is marked, while markers may be marking its neighbours.
  static void mark_among_others(MemRegion range);

  // An object that a root leads to in the pause that tenures it may count twice.
  static size_t live_words(size_t index) { return Atomic::load(&_counts[index]) & right_n_bits(WordCountBits); }

  // Only those that a marker has scanned.
  static size_t live_objects(size_t index) { return Atomic::load(&_counts[index]) >> WordCountBits; }

  static uint64_t count_of_object(size_t words) { return (uint64_t(1) << WordCountBits) + words; }

  // The count is a number of words, or a sum of objects' counts.
  static void add_live(size_t index, uint64_t count) { Atomic::add(&_counts[index], count, memory_order_relaxed); }

  static bool is_unscrubbed(size_t index) { return _states[index] == State::Unscrubbed; }
  static void set_unscrubbed(size_t index) { _states[index] = State::Unscrubbed; }
  static size_t next_unscrubbed(size_t from, size_t limit) {
    return numagen_find_chunk(_states, State::Unscrubbed, from, limit);
  }

  // Forgets all about one chunk or tail.
  static void clear(size_t index);
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKS_HPP
