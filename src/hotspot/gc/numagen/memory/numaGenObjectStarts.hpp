// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENOBJECTSTARTS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENOBJECTSTARTS_HPP

#include "gc/numagen/memory/numaGenCardMap.hpp"
#include "runtime/prefetch.inline.hpp"

// For each card of an old chunk, the distance back to the object that covers the
// card's first word. It is capped at a chunk's length: that of an earlier chunk is the chunk's entrant.
class NumaGenObjectStarts {
  NumaGenCardMap<uint16_t> _offsets;

public:
  void initialize(const HeapWord* heap_start, void* storage) { _offsets.initialize(heap_start, storage); }

  void record(HeapWord* obj, size_t words) {
    for (HeapWord* card = align_up(obj, NumaGenCardBytes); card < obj + words; card += NumaGenCardWords) {
      *_offsets.entry(card) = static_cast<uint16_t>(MIN2(pointer_delta(card, obj), NumaGenChunkWords));
    }
  }

  void prefetch(const HeapWord* card) const { Prefetch::read(_offsets.entry(card), 0); }

  HeapWord* object_covering(HeapWord* card) const {
    assert(is_aligned(card, NumaGenCardBytes), "not the start of a card");
    return card - *_offsets.entry(card);
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENOBJECTSTARTS_HPP
