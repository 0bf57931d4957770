// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENDIRTYCARDS_INLINE_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENDIRTYCARDS_INLINE_HPP

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "oops/oop.inline.hpp"

// Finds the fields of old objects that may refer to young ones.
class NumaGenDirtyCards : AllStatic {
public:
  // The old objects in one chunk, or in one tail, whose cards count.
  static MemRegion scanned_part(size_t index) {
    return MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunks::at(index)->scanned_words());
  }

  // Calls function(MemRegion) with the fields on each run of dirty cards in a chunk. They start on a card.
  template <typename Function>
  static void runs_do(size_t index, Function function) {
    const MemRegion part = scanned_part(index);
    NumaGenTables::cards().dirty_runs_do(part, [&](MemRegion run) { function(run.intersection(part)); });
  }

  static HeapWord* first_object_on(HeapWord* card) {
    const size_t index = NumaGenChunks::index_of(card);
    const NumaGenChunk* const chunk = NumaGenChunks::at(index);
    if (NumaGenChunks::kind_at(index) == NumaGenChunkKind::LargeTail) {
      return chunk->entrant();
    }
    HeapWord* const start = chunk->is_large() ? chunk->bottom() : NumaGenTables::object_starts().object_covering(card);
    return start < chunk->bottom() ? chunk->entrant() : start;
  }

  // Calls function(oop) for each object that has some of the fields. It returns the object's size, or zero to stop.
  template <typename Function>
  static void objects_do(MemRegion fields, Function function) {
    size_t words = 1;
    for (HeapWord* next = first_object_on(fields.start()); next < fields.end() && words != 0; next += words) {
      words = function(cast_to_oop(next));
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENDIRTYCARDS_INLINE_HPP
