// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/remset/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/remset/numaGenRememberClosure.inline.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/numagen/remset/numaGenRememberedSetSorter.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"

static NumaGenRememberedSets::Mask unsorted_set() {
  return NumaGenRememberedSets::Mask(1) << NumaGenRememberedSets::bands().former_set();
}

static size_t next_unsorted(size_t from, size_t limit) {
  return NumaGenRememberedSets::next_with_cards(unsorted_set(), from, limit);
}

ATTRIBUTE_FLATTEN
static void sort(size_t index, NumaGenRememberClosure* remember) {
  NumaGenDirtyCards::fields_do(
      index,
      [&](auto on_cards) {
        NumaGenRememberedSets::take_cards(unsorted_set(), index,
                                          [&](HeapWord* card) { on_cards(MemRegion(card, NumaGenCardWords)); });
      },
      [&](MemRegion fields) {
        NumaGenDirtyCards::objects_do(fields, [&](oop obj) { return obj->oop_iterate_size(remember, fields); });
      });
}

void NumaGenRememberedSetSorter::sort_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline) {
  ResourceMark rm;
  NumaGenRememberClosure remember;
  claimer->claim_until(deadline, next_unsorted, [&](size_t index) { sort(index, &remember); });
}

bool NumaGenRememberedSetSorter::is_done() {
  const size_t limit = NumaGenChunks::pools()->limit();
  return next_unsorted(0, limit) == limit;
}
