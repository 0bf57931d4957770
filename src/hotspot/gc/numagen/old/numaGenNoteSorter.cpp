// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/memory/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/memory/numaGenNotes.hpp"
#include "gc/numagen/old/numaGenNoteClosure.inline.hpp"
#include "gc/numagen/old/numaGenNoteSorter.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"

static NumaGenNotes::LineSet unsorted_line() {
  return NumaGenNotes::LineSet(1) << NumaGenNotes::bands().former_line();
}

static size_t next_unsorted(size_t from, size_t limit) {
  return NumaGenNotes::next_noted(unsorted_line(), from, limit);
}

ATTRIBUTE_FLATTEN
static void sort(size_t index, NumaGenNoteClosure* notes) {
  NumaGenDirtyCards::fields_do(
      index,
      [&](auto on_cards) {
        NumaGenNotes::take_cards(unsorted_line(), index,
                                 [&](HeapWord* card) { on_cards(MemRegion(card, NumaGenCardWords)); });
      },
      [&](MemRegion fields) {
        NumaGenDirtyCards::objects_do(fields, [&](oop obj) { return obj->oop_iterate_size(notes, fields); });
      });
}

void NumaGenNoteSorter::sort_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline) {
  ResourceMark rm;
  NumaGenNoteClosure notes;
  claimer->claim_until(deadline, next_unsorted, [&](size_t index) { sort(index, &notes); });
}

bool NumaGenNoteSorter::is_done() {
  const size_t limit = NumaGenChunks::pools()->limit();
  return next_unsorted(0, limit) == limit;
}
