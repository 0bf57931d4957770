// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenPublicMap.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/bytes.hpp"

void NumaGenPublicMap::publish_cards(MemRegion range) {
  _bits.set_cards(range);
  _filter.fill(range.start(), range.end(), Global);
}

void NumaGenPublicMap::clear_cards(MemRegion range) {
  _bits.clear_cards(range);
  _filter.fill(range.start(), range.end(), NumaGenCardFlags::Clear);
}

void NumaGenPublicMap::keep_only(const NumaGenBitmap& marks, HeapWord* bottom) {
  HeapWord* const end = bottom + NumaGenChunkWords;
  uint64_t storage[NumaGenChunkWords / NumaGenCardWords] = {};
  NumaGenBitmap live;
  live.initialize(bottom, storage);
  for (HeapWord* next = marks.next_set(bottom, end); next < end; next = marks.next_set(next + 1, end)) {
    live.set(next, cast_to_oop(next)->size());
  }
  // One store for each entry, so that no live object ever looks private.
  for (HeapWord* card = bottom; card < end; card += NumaGenCardWords) {
    const uint64_t bits = live.bits_of_card(card);
    _bits.set_bits_of_card(card, bits);
    Atomic::store(_filter.entry(card), uint8_t(bits == 0 ? NumaGenCardFlags::Clear : NumaGenCardFlags::Set));
  }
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
  static_assert(NumaGenCardFlags::Clear == 0 && NumaGenCardFlags::Set == 1, "flags are summed");
  const uint8_t* const flags = _filter.entry(local_chunk);
  uint16_t count = 0;
  for (size_t i = 0; i < NumaGenChunkWords / NumaGenCardWords; i++) {
    count += flags[i];
  }
  return count;
}
