// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenGaps.hpp"
#include "gc/numagen/memory/numaGenPublicMap.hpp"
#include "utilities/count_leading_zeros.hpp"
#include "utilities/count_trailing_zeros.hpp"

void NumaGenGaps::find_in(const NumaGenPublicMap& map, HeapWord* bottom) {
  static_assert(MinWords >= NumaGenCardWords, "only a card's first and last public words can bound a gap");
  Gap* last = _gaps;
  size_t start = 0;
  // Whether a run is long enough cannot be predicted. So each is noted, and a short one is overwritten by the next.
  const auto end_run = [&](size_t end) {
    *last = {static_cast<uint16_t>(start), static_cast<uint16_t>(end)};
    last += end - start >= MinWords ? 1 : 0;
  };
  for (size_t group = 0; group < NumaGenChunkWords; group += BitsPerLong * NumaGenCardWords) {
    for (uint64_t cards = map.cards_with_public_from(bottom + group); cards != 0; cards &= cards - 1) {
      const size_t card = group + count_trailing_zeros(cards) * NumaGenCardWords;
      const uint64_t bits = map.public_words_of_card(bottom + card);
      end_run(card + count_trailing_zeros(bits));
      start = card + NumaGenCardWords - count_leading_zeros(bits);
    }
  }
  end_run(NumaGenChunkWords);
  *last = {};
  _bottom = bottom;
  _next = _gaps;
}

void NumaGenGaps::set_whole_chunk(HeapWord* bottom) {
  _gaps[0] = {0, NumaGenChunkWords};
  _gaps[1] = {};
  _bottom = bottom;
  _next = _gaps;
}

NumaGenGaps::Sum NumaGenGaps::sum() const {
  Sum sum = {};
  for (const Gap* gap = _next; gap->end != 0; gap++) {
    sum.count++;
    sum.words += gap->end - gap->start;
  }
  return sum;
}
