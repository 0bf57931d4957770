// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenGaps.hpp"
#include "utilities/bytes.hpp"
#include "utilities/population_count.hpp"

static const int LastBit = BitsPerWord - 1;

// A bit for each of the next 64 flags that is clear. The product gathers the low bits of eight bytes in its top byte.
static uint64_t clear_flags_at(uint8_t* flags) {
  uint64_t set = 0;
  for (int i = 0; i < BitsPerWord; i += BitsPerByte) {
    const uint64_t bytes = Bytes::get_native_u8(flags + i);
    assert((bytes & ~UCONST64(0x0101010101010101)) == 0, "not a local chunk");
    set |= (bytes * UCONST64(0x0102040810204080)) >> (BitsPerWord - BitsPerByte) << i;
  }
  return ~set;
}

NumaGenGaps::NumaGenGaps(const NumaGenCardFlags& filter, HeapWord* bottom) : _bottom(bottom) {
  uint64_t before = 0;
  uint64_t clear = clear_flags_at(filter.entry(bottom));
  for (size_t i = 0; i < MaskWords; i++) {
    const uint64_t after = i + 1 < MaskWords ? clear_flags_at(filter.entry(card_at((i + 1) * BitsPerWord))) : 0;
    const uint64_t has_clear_neighbor = clear << 1 | before >> LastBit | clear >> 1 | after << LastBit;
    _mask[i] = clear & has_clear_neighbor;
    before = clear;
    clear = after;
  }
}

size_t NumaGenGaps::count() const {
  size_t starts = 0;
  uint64_t before = 0;
  for (const uint64_t cards : _mask) {
    starts += population_count(cards & ~(cards << 1 | before >> LastBit));
    before = cards;
  }
  return starts;
}

size_t NumaGenGaps::words() const {
  size_t count = 0;
  for (const uint64_t cards : _mask) {
    count += population_count(cards);
  }
  return count * NumaGenCardWords;
}
