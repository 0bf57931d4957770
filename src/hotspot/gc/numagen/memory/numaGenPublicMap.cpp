// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenPublicMap.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/bytes.hpp"

void NumaGenPublicMap::publish_cards(MemRegion range) {
  _bits.clear_cards(range);
  publish_fresh_cards(range);
}

void NumaGenPublicMap::make_cards_private(MemRegion range) {
  _bits.set_cards(range);
  _filter.fill(range.start(), range.end(), Private);
}

// The product gathers the low bits of eight bytes in its top byte.
uint64_t NumaGenPublicMap::cards_with_public_from(const HeapWord* card) const {
  uint64_t cards = 0;
  for (int i = 0; i < BitsPerLong; i += BitsPerByte) {
    const uint64_t bytes = Bytes::get_native_u8(_filter.entry(card) + i);
    assert((bytes & ~UCONST64(0x0101010101010101)) == 0, "not a local chunk");
    cards |= (bytes * UCONST64(0x0102040810204080)) >> (BitsPerLong - BitsPerByte) << i;
  }
  return cards;
}

size_t NumaGenPublicMap::count_cards_with_public(const HeapWord* local_chunk) const {
  static_assert(Private == 0 && HasPublic == 1, "flags are summed");
  const uint8_t* const flags = _filter.entry(local_chunk);
  uint16_t count = 0;
  for (size_t i = 0; i < NumaGenChunkWords / NumaGenCardWords; i++) {
    count += flags[i];
  }
  return count;
}
