// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENPUBLICMAP_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENPUBLICMAP_HPP

#include "gc/numagen/memory/numaGenBitmap.hpp"

// Says which words are public. The bitmap is the authority. The filter sums it
// up in a byte per card, for the inline barrier and for finding gaps.
//
// A public word has a clear bit. The bitmap's pages are thus never written, and take
// no memory, for chunks that have never been part of a local heap.
//
// Only a chunk's owner publishes in it, or another thread while the owner is
// stopped. Only the words of dead objects become private again.
class NumaGenPublicMap {
  NumaGenBitmap _bits;
  NumaGenCardMap<uint8_t> _filter;

public:
  // The filter's values.
  static const uint8_t Private = 0;
  static const uint8_t HasPublic = 1;
  static const uint8_t Global = 2; // The card was made public as a whole.

  void initialize(const HeapWord* heap_start, void* bits, void* filter) {
    _bits.initialize(heap_start, bits);
    _filter.initialize(heap_start, filter);
  }

  const void* biased_bits() const { return _bits.biased_base(); }
  const void* biased_filter() const { return _filter.biased_base(); }

  bool is_public(const void* addr) const { return !_bits.is_set(addr); }
  uint64_t public_words_of_card(const void* addr) const { return ~_bits.bits_of_card(addr); }
  bool card_has_public(const void* addr) const { return *_filter.entry(addr) != Private; }

  void publish(const HeapWord* start, size_t words) {
    _bits.clear(start, words);
    // Not fill(): nearly all objects touch one card or two, and a call would dominate.
    uint8_t* const last = _filter.entry(start + words - 1);
    *last = HasPublic;
    if (_filter.entry(start) != last) {
      _filter.fill(start, start + words, HasPublic);
    }
  }

  // For cards whose bits are all clear, as in newly committed memory.
  void publish_fresh_cards(MemRegion range) { _filter.fill(range.start(), range.end(), Global); }

  void publish_cards(MemRegion range);
  void make_cards_private(MemRegion range);

  // For a local chunk: a bit for each of the 64 cards from this one on that holds a public word.
  uint64_t cards_with_public_from(const HeapWord* card) const;
  size_t count_cards_with_public(const HeapWord* local_chunk) const;
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENPUBLICMAP_HPP
