// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/old/numaGenScrubber.hpp"
#include "gc/numagen/remset/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/remset/numaGenRememberClosure.inline.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/prefetch.inline.hpp"
#include "utilities/count_trailing_zeros.hpp"

static void fill_hole(HeapWord* start, const HeapWord* end) {
  if (start < end) {
    CollectedHeap::fill_with_object(start, pointer_delta(end, start));
    NumaGenTables::object_starts().record(start, pointer_delta(end, start));
  }
}

// The processor's own prefetching cannot follow objects that lie far apart.
static void prefetch_objects(const NumaGenBitmap& marks, MemRegion part) {
  for (HeapWord* card = part.start(); card < part.end(); card += NumaGenCardWords) {
    const uint64_t bits = marks.bits_of_card(card);
    if (bits != 0) {
      Prefetch::read(card + count_trailing_zeros(bits), 0);
    }
  }
}

ATTRIBUTE_FLATTEN
static void scrub(size_t index, NumaGenRememberClosure* remember) {
  const MemRegion part = NumaGenDirtyCards::scanned_part(index);

  // The chunk's part of the remembered sets takes the place of its marks. No pause comes before it is parsable.
  uint64_t copy[NumaGenChunkWords / NumaGenCardWords];
  NumaGenBitmap marks;
  marks.initialize(part.start(), copy);
  marks.copy_cards(NumaGenTables::marks(), MemRegion(part.start(), NumaGenChunkWords));
  NumaGenOldMarks::clear(index);

  const bool remembers = NumaGenRememberedSets::is_in_use();
  prefetch_objects(marks, part);
  HeapWord* hole = part.start();
  NumaGenDirtyCards::marked_objects_do(marks, part, [&](oop obj) {
    HeapWord* const start = cast_from_oop<HeapWord*>(obj);
    fill_hole(hole, start);
    const size_t words = remembers ? obj->oop_iterate_size(remember, part) : obj->size();
    hole = start + words;
    return words;
  });
  fill_hole(hole, part.end());
  remember->writer().count_distinct_cards(index);
}

void NumaGenScrubber::scrub_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline) {
  ResourceMark rm;
  NumaGenRememberClosure remember;
  claimer->claim_until(deadline, NumaGenOldMarks::next_unscrubbed, [&](size_t index) { scrub(index, &remember); });
}
