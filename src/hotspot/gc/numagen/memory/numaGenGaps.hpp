// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_HPP

#include "gc/numagen/memory/numaGenCardMap.hpp"
#include "utilities/bitMap.hpp"

// Where a local chunk can be allocated in: the runs of two or more cards that held
// nothing public when this was made. A single card does not repay a TLAB refill.
class NumaGenGaps {
  static const size_t Cards = NumaGenChunkWords / NumaGenCardWords;
  static const size_t MaskWords = Cards / BitsPerWord;

  HeapWord* _bottom = nullptr;
  BitMap::bm_word_t _mask[MaskWords] = {}; // A bit for each card of a gap.

  HeapWord* card_at(size_t index) const { return _bottom + index * NumaGenCardWords; }

public:
  static const size_t MinWords = 2 * NumaGenCardWords;

  NumaGenGaps() = default;
  NumaGenGaps(const NumaGenCardFlags& filter, HeapWord* bottom);

  size_t count() const;
  size_t words() const;

  // The first gap from this card on. It is empty and at the chunk's end if there is none.
  inline MemRegion next(const HeapWord* from) const;
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_HPP
