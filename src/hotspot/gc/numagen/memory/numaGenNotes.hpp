// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENNOTES_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENNOTES_HPP

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"

// The remembered sets of the old chunks that wait to be evacuated. Those form numbered groups, which
// leave in order. For each group, every old chunk has one bit for each of its cards, which is one cache line.
//
// An old object's field that refers to a group lies on a card that is dirty, or noted for that group,
// unless the object is unscrubbed or leaves no later than the group. A needless note costs only time.
class NumaGenNotes : AllStatic {
public:
  static const uint MaxGroups = BitsPerLong;
  using GroupSet = uint64_t;

  // One worker's part in keeping the notes.
  class Writer {
    size_t _added[MaxGroups] = {};

  public:
    Writer() = default;
    ~Writer();
    NONCOPYABLE(Writer);

    // The field is in the heap, and the value is an object.
    inline void note(const void* field, oop value);
  };

private:
  static const size_t LineWords = NumaGenChunkWords / NumaGenCardWords / BitsPerLong;

  static bool _is_in_use;
  static uint8_t* _turns;                   // For each chunk: its group plus one, or zero if it stays.
  static volatile GroupSet* _noted_groups;  // For each chunk.
  static volatile size_t _cards[MaxGroups]; // How many are noted.

  static uint64_t* line(size_t index, uint group) {
    return NumaGenTables::notes().entry(NumaGenChunks::bottom_of(index)) + group * LineWords;
  }
  static bool try_add(const void* field, uint group);

public:
  static void initialize();

  static bool is_in_use() { return _is_in_use; }
  static void begin();
  static void end() { _is_in_use = false; }

  static void join_group(size_t index, uint group) { _turns[index] = checked_cast<uint8_t>(group + 1); }
  static void leave_group(size_t index) { _turns[index] = 0; }

  static size_t noted_cards(uint group) { return Atomic::load(&_cards[group]); }

  // Before a chunk gets its first note.
  static void clear(size_t index);

  // The first chunk in [from, limit) that has notes for one of the groups, or limit.
  static size_t next_noted(GroupSet groups, size_t from, size_t limit);
  static void dirty_noted_cards(GroupSet groups, size_t index);
};

inline void NumaGenNotes::Writer::note(const void* field, oop value) {
  const uint turn = _turns[NumaGenChunks::index_of(cast_from_oop<HeapWord*>(value))];
  if (turn == 0) {
    return;
  }
  // A holder that leaves earlier is noted then, where it lands.
  const uint own_turn = _turns[NumaGenChunks::index_of(field)];
  if ((own_turn == 0 || own_turn > turn) && try_add(field, turn - 1)) {
    _added[turn - 1]++;
  }
}

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENNOTES_HPP
