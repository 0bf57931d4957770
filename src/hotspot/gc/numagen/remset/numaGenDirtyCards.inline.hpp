// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_REMSET_NUMAGENDIRTYCARDS_INLINE_HPP
#define SHARE_GC_NUMAGEN_REMSET_NUMAGENDIRTYCARDS_INLINE_HPP

#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/prefetch.inline.hpp"

// Finds the fields of old objects that may refer to young ones.
class NumaGenDirtyCards : AllStatic {
public:
  // The first object usually starts a little before the card.
  static void prefetch(const HeapWord* card) {
    NumaGenTables::object_starts().prefetch(card);
    const intx line = DEFAULT_CACHE_LINE_SIZE;
    for (intx offset = -2 * line; offset < intx(NumaGenCardBytes); offset += line) {
      Prefetch::read(card, offset);
    }
  }

  // What it takes to find a chunk's cards that are not clean.
  static void prefetch_cards(size_t index) {
    Prefetch::read(NumaGenChunks::at(index), 0);
    for (intx offset = 0; offset < 1 << NumaGenCardTable::LogCardsPerChunk; offset += DEFAULT_CACHE_LINE_SIZE) {
      Prefetch::read(NumaGenTables::cards().cards_of(index), offset);
    }
  }

  // The old objects in one chunk, or in one tail, whose cards count.
  static MemRegion scanned_part(size_t index) {
    return MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunks::at(index)->scanned_words());
  }

  // Calls function(MemRegion) with a chunk's fields on each run of cards that for_each_run passes to its argument.
  // Scattered cards are each a series of cache misses, so a run is fetched while the one before is scanned.
  template <typename ForEachRun, typename Function>
  static void fields_do(size_t index, ForEachRun for_each_run, Function function) {
    const MemRegion part = scanned_part(index);
    MemRegion previous;
    for_each_run([&](MemRegion run) {
      prefetch(run.start());
      if (!previous.is_empty()) {
        function(previous);
      }
      previous = run.intersection(part);
    });
    if (!previous.is_empty()) {
      function(previous);
    }
  }

  // Calls function(oop) for each marked object that has some of the fields. It returns the object's size.
  // An unscrubbed chunk's entrant is alive, or has been untied from it.
  template <typename Function>
  static void marked_objects_do(const NumaGenBitmap& marks, MemRegion fields, Function function) {
    HeapWord* const bottom = NumaGenChunks::bottom_of(NumaGenChunks::index_of(fields.start()));
    HeapWord* const first = NumaGenChunks::first_object_on(fields.start());
    HeapWord* const limit = align_up(fields.end(), NumaGenCardBytes);
    HeapWord* next =
        first != nullptr && (first < bottom || marks.is_set(first)) ? first : marks.next_set(fields.start(), limit);
    while (next < fields.end()) {
      const size_t words = function(cast_to_oop(next));
      next = next + words >= limit ? limit : marks.next_set(next + words, limit);
    }
  }

  // The same for all objects, or the live ones of an unscrubbed chunk.
  template <typename Function>
  static void objects_do(MemRegion fields, Function function) {
    if (NumaGenOldMarks::is_unscrubbed(NumaGenChunks::index_of(fields.start()))) {
      marked_objects_do(NumaGenTables::marks(), fields, function);
      return;
    }
    for (HeapWord* next = NumaGenChunks::first_object_on(fields.start()); next < fields.end();) {
      next += function(cast_to_oop(next));
    }
  }
};

#endif // SHARE_GC_NUMAGEN_REMSET_NUMAGENDIRTYCARDS_INLINE_HPP
