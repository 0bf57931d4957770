// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENMARKEDOBJECTS_INLINE_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENMARKEDOBJECTS_INLINE_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"

// Finds the marked objects of chunks that it is given in ascending order. It
// remembers where the last one ends, since a packed array's marks may go on in the next chunk.
class NumaGenMarkedObjects : public StackObj {
  HeapWord* _end = nullptr;

public:
  // Calls function(HeapWord*), which returns the object's size, for each object that starts in the chunk.
  template <typename Function>
  void starts_do(const NumaGenChunk* chunk, Function function) {
    const NumaGenBitmap& marks = NumaGenTables::marks();
    HeapWord* const limit = chunk->end();
    for (HeapWord* next = marks.next_set(MAX2(_end, chunk->bottom()), limit); next < limit;) {
      _end = next + function(next);
      next = marks.next_set(_end, limit);
    }
  }

  // Whether any object lies, wholly or partly, in the chunk that was given last.
  bool reach_into(const NumaGenChunk* chunk) const { return _end > chunk->bottom(); }
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENMARKEDOBJECTS_INLINE_HPP
