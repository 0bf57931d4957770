// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_INLINE_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_INLINE_HPP

#include "gc/numagen/memory/numaGenGaps.hpp"

#include "utilities/bitMap.inline.hpp"

inline MemRegion NumaGenGaps::next(const HeapWord* from) const {
  const BitMapView cards(const_cast<BitMap::bm_word_t*>(_mask), Cards);
  const size_t first = cards.find_first_set_bit(pointer_delta(from, _bottom) / NumaGenCardWords);
  return MemRegion(card_at(first), card_at(cards.find_first_clear_bit(first)));
}

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_INLINE_HPP
