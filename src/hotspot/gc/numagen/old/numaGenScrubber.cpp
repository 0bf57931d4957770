// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/old/numaGenScrubber.hpp"
#include "gc/numagen/pretenuring/numaGenFreeLists.hpp"
#include "gc/numagen/remset/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/remset/numaGenRememberClosure.inline.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/prefetch.inline.hpp"
#include "utilities/count_trailing_zeros.hpp"

// About as many cache lines with objects as a processor fetches at once.
static const size_t PrefetchedScrubWords = 16 * NumaGenCardWords;

static void fill_hole(HeapWord* start, HeapWord* end, NumaGenFreeRanges::Builder* ranges) {
  if (start < end) {
    CollectedHeap::fill_with_object(start, pointer_delta(end, start));
    NumaGenTables::object_starts().record(start, pointer_delta(end, start));
    ranges->add_if_long(MemRegion(start, end));
  }
}

// The processor's own prefetching cannot follow objects that lie far apart.
static void prefetch_objects(const NumaGenBitmap& marks, HeapWord* card) {
  const size_t line_words = DEFAULT_CACHE_LINE_SIZE / HeapWordSize;
  const uint64_t bits = marks.bits_of_card(card);
  for (size_t word = 0; bits != 0 && word < NumaGenCardWords; word += line_words) {
    Prefetch::read(card + ((bits >> word & right_n_bits(line_words)) != 0 ? word : count_trailing_zeros(bits)), 0);
  }
}

// What is about to be evacuated only shows what could have been used.
static void offer(size_t index, const NumaGenFreeRanges::Builder& free) {
  NumaGenFreeLists::Usage usage;
  usage.found = free.words() * HeapWordSize;
  usage.listed = NumaGenRememberedSets::is_in_group(index) ? 0 : usage.found;
  if (usage.found != 0) {
    NumaGenFreeLists::add(NumaGenChunks::at(index)->node(), usage.listed != 0 ? free.ranges() : NumaGenFreeRanges(),
                          usage);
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
  HeapWord* prefetched = part.start();
  NumaGenFreeRanges::Builder free(NumaGenFreeLists::min_words());
  HeapWord* hole = part.start();
  NumaGenDirtyCards::marked_objects_do(marks, part, [&](oop obj) {
    HeapWord* const start = cast_from_oop<HeapWord*>(obj);
    for (; prefetched < MIN2(start + PrefetchedScrubWords, part.end()); prefetched += NumaGenCardWords) {
      prefetch_objects(marks, prefetched);
    }
    fill_hole(hole, start, &free);
    const size_t words = remembers ? obj->oop_iterate_size(remember, part) : obj->size();
    hole = start + words;
    return words;
  });
  fill_hole(hole, part.end(), &free);
  remember->writer().count_distinct_cards(index);
  offer(index, free);
}

void NumaGenScrubber::scrub_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline) {
  ResourceMark rm;
  NumaGenRememberClosure remember;
  claimer->claim_until(deadline, NumaGenOldMarks::next_unscrubbed, [&](size_t index) { scrub(index, &remember); });
}
