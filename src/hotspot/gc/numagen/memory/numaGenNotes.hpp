// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENNOTES_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENNOTES_HPP

#include "gc/numagen/memory/numaGenBands.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"
#include "utilities/count_trailing_zeros.hpp"

// The remembered sets of the old chunks that wait to be evacuated. Those form numbered groups, which leave in order.
// Every old chunk has 64 lines of notes. A line has one bit for each of the chunk's cards, which is one cache line.
//
// An old object's field that refers to a group lies on a card that is dirty, or noted in the group's line, unless
// the object is unscrubbed or leaves no later than the group. While a band is being sorted, the card may still be
// noted in the band's former line instead. A needless note costs only time.
//
// The notes lie where the marks were, so all of a chunk's must have been taken before it is freed or marked again.
class NumaGenNotes : AllStatic {
public:
  using LineSet = uint64_t;

  // One worker's part in keeping the notes.
  class Writer {
    size_t _added[NumaGenBands::MaxLines] = {};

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
  static NumaGenBands _bands;
  static uint16_t* _turns;                               // For each chunk: its group plus one, or zero if it stays.
  static volatile LineSet* _used_lines;                  // For each chunk.
  static volatile size_t _cards[NumaGenBands::MaxLines]; // How many are noted.

  static uint64_t* words_of(size_t index, uint line) {
    return NumaGenTables::notes().entry(NumaGenChunks::bottom_of(index)) + line * LineWords;
  }
  static bool try_add(const void* field, uint line);

public:
  static void initialize();

  static bool is_in_use() { return _is_in_use; }
  static void begin(uint groups, uint lines);
  static void end() { _is_in_use = false; }

  static const NumaGenBands& bands() { return _bands; }
  static void open_next_band();

  static void join_group(size_t index, uint group) { _turns[index] = checked_cast<uint16_t>(group + 1); }
  static void leave_group(size_t index) { _turns[index] = 0; }

  // A group that shares its line is taken to have an equal part of it.
  static size_t noted_cards(uint group);

  static bool has_any(size_t index) { return Atomic::load(&_used_lines[index]) != 0; }

  // The first chunk in [from, limit) that has notes in one of the lines, or limit.
  static size_t next_noted(LineSet lines, size_t from, size_t limit);

  // Empties these lines of a chunk, and calls function(HeapWord* card) for each card that was noted in any of them.
  // No one else may be adding to them.
  template <typename Function>
  static void take_cards(LineSet lines, size_t index, Function function);
};

inline void NumaGenNotes::Writer::note(const void* field, oop value) {
  const uint turn = _turns[NumaGenChunks::index_of(cast_from_oop<HeapWord*>(value))];
  if (turn == 0) {
    return;
  }
  // A holder that leaves earlier is noted then, where it lands.
  const uint own_turn = _turns[NumaGenChunks::index_of(field)];
  const uint line = _bands.line_of(turn - 1);
  if ((own_turn == 0 || own_turn > turn) && try_add(field, line)) {
    _added[line]++;
  }
}

template <typename Function>
void NumaGenNotes::take_cards(LineSet lines, size_t index, Function function) {
  uint64_t cards[LineWords] = {};
  const LineSet used = lines & Atomic::fetch_then_and(&_used_lines[index], ~lines, memory_order_relaxed);
  for (LineSet left = used; left != 0; left &= left - 1) {
    uint64_t* const words = words_of(index, count_trailing_zeros(left));
    for (size_t i = 0; i < LineWords; i++) {
      cards[i] |= words[i];
      words[i] = 0;
    }
  }
  for (size_t i = 0; i < LineWords; i++) {
    for (uint64_t left = cards[i]; left != 0; left &= left - 1) {
      function(NumaGenChunks::bottom_of(index) + (i * BitsPerLong + count_trailing_zeros(left)) * NumaGenCardWords);
    }
  }
}

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENNOTES_HPP
