// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENMARKEDOBJECTS_INLINE_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENMARKEDOBJECTS_INLINE_HPP

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"

// Finds the marked objects of the cards that it is given in ascending order. It
// remembers where the last one ends, since its marks may go on in the next chunk.
class NumaGenMarkedObjects : public StackObj {
  HeapWord* _end = nullptr;

public:
  // Calls function(HeapWord*), which returns the object's size, for each object that starts on the cards.
  template <typename Function>
  void starts_do(MemRegion cards, Function function) {
    const NumaGenBitmap& marks = NumaGenTables::marks();
    HeapWord* const limit = cards.end();
    for (HeapWord* next = marks.next_set(MAX2(_end, cards.start()), limit); next < limit;) {
      _end = next + function(next);
      next = marks.next_set(_end, limit);
    }
  }

  // Whether a chunk must be compacted together with the one before it: a live object lies in both,
  // or the end of a dead one may be too short to be replaced by a filler object.
  static bool tie_to_previous(size_t index) {
    if (index == NumaGenChunks::count() || NumaGenChunks::kind_at(index) == NumaGenChunkKind::Free) {
      return false;
    }
    const NumaGenBitmap& marks = NumaGenTables::marks();
    const NumaGenChunk* const chunk = NumaGenChunks::at(index);
    return NumaGenChunks::kind_at(index) == NumaGenChunkKind::LargeTail ||
           (chunk->entrant() != nullptr && (marks.is_set(chunk->entrant()) || marks.is_set(chunk->bottom() + 1)));
  }
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENMARKEDOBJECTS_INLINE_HPP
