// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENOBJECTSTARTS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENOBJECTSTARTS_HPP

#include "gc/numagen/memory/numaGenCardMap.hpp"

// For each card of an old chunk, the distance back to the object that covers the
// card's first word.
class NumaGenObjectStarts {
  NumaGenCardMap<uint16_t> _offsets;

public:
  void initialize(const HeapWord* heap_start, void* storage) { _offsets.initialize(heap_start, storage); }

  void record(HeapWord* obj, size_t words) {
    for (HeapWord* card = align_up(obj, NumaGenCardBytes); card < obj + words; card += NumaGenCardWords) {
      *_offsets.entry(card) = checked_cast<uint16_t>(pointer_delta(card, obj));
    }
  }

  HeapWord* object_covering(HeapWord* card) const {
    assert(is_aligned(card, NumaGenCardBytes), "not the start of a card");
    return card - *_offsets.entry(card);
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENOBJECTSTARTS_HPP
