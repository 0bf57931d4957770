// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenPublicMap.hpp"

void NumaGenPublicMap::publish_cards(MemRegion range) {
  _bits.set_cards(range);
  _filter.fill(range.start(), range.end(), Global);
}

void NumaGenPublicMap::clear_cards(MemRegion range) {
  _bits.clear_cards(range);
  _filter.fill(range.start(), range.end(), NumaGenCardFlags::Clear);
}

MemRegion NumaGenPublicMap::next_gap(HeapWord* from, HeapWord* limit) const {
  MemRegion run = _filter.next_clear_run(from, limit);
  while (!run.is_empty() && run.word_size() < NumaGenMinGapWords) {
    run = _filter.next_clear_run(run.end(), limit);
  }
  return run;
}

NumaGenPublicMap::Gaps NumaGenPublicMap::gaps_in(MemRegion range) const {
  Gaps gaps = {0, 0};
  for (MemRegion gap = next_gap(range.start(), range.end()); !gap.is_empty(); gap = next_gap(gap.end(), range.end())) {
    gaps.count++;
    gaps.words += gap.word_size();
  }
  return gaps;
}
