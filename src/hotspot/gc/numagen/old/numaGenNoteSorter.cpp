// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenChunkClaimer.hpp"
#include "gc/numagen/memory/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/memory/numaGenNotes.hpp"
#include "gc/numagen/old/numaGenNoteClosure.inline.hpp"
#include "gc/numagen/old/numaGenNoteSorter.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"

static NumaGenNotes::LineSet unsorted_line() {
  return NumaGenNotes::LineSet(1) << NumaGenNotes::bands().former_line();
}

// Each card is fetched while the one before is read.
ATTRIBUTE_FLATTEN
static void sort(size_t index, NumaGenNoteClosure* notes) {
  const MemRegion part = NumaGenDirtyCards::scanned_part(index);
  MemRegion fields;
  const auto read_fields = [&]() {
    if (!fields.is_empty()) {
      NumaGenDirtyCards::objects_do(fields, [&](oop obj) { return obj->oop_iterate_size(notes, fields); });
    }
  };
  NumaGenNotes::take_cards(unsorted_line(), index, [&](HeapWord* card) {
    NumaGenDirtyCards::prefetch(card);
    read_fields();
    fields = MemRegion(card, NumaGenCardWords).intersection(part);
  });
  read_fields();
}

void NumaGenNoteSorter::sort_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline) {
  ResourceMark rm;
  NumaGenNoteClosure notes;
  claimer->claim_all(
      NumaGenNuma::current_node(),
      [&](size_t from, size_t limit) {
        return deadline.allows_more() ? NumaGenNotes::next_noted(unsorted_line(), from, limit) : limit;
      },
      [&](size_t index) { sort(index, &notes); });
}

bool NumaGenNoteSorter::is_done() {
  const size_t limit = NumaGenChunks::pools()->limit();
  return NumaGenNotes::next_noted(unsorted_line(), 0, limit) == limit;
}
