// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENBITMAP_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENBITMAP_HPP

#include "gc/numagen/memory/numaGenCardMap.hpp"
#include "runtime/atomic.hpp"
#include "runtime/prefetch.inline.hpp"
#include "utilities/count_trailing_zeros.hpp"
#include "utilities/population_count.hpp"

// One bit for each heap word. An object is recorded over its whole extent, so
// any address inside it answers for it.
class NumaGenBitmap {
  NumaGenCardMap<uint64_t> _words;

  static uint bit_index(const void* addr) { return (uintptr_t(addr) >> LogHeapWordSize) % NumaGenCardWords; }
  static uint64_t bits_from(const void* addr) { return ~uint64_t(0) << bit_index(addr); }
  static uint64_t bits_through(const void* addr) { return ~uint64_t(0) >> (NumaGenCardWords - 1 - bit_index(addr)); }

  // Replaces each word of the bitmap that has bits in the range with change(word, those bits).
  template <typename Function>
  void update(const HeapWord* start, size_t words, Function change) {
    const HeapWord* const last = start + words - 1;
    uint64_t* word = _words.entry(start);
    uint64_t bits = bits_from(start);
    for (uint64_t* const last_word = _words.entry(last); word < last_word; word++) {
      Atomic::store(word, change(*word, bits));
      bits = ~uint64_t(0);
    }
    Atomic::store(word, change(*word, bits & bits_through(last)));
  }

public:
  void initialize(const HeapWord* heap_start, void* storage) { _words.initialize(heap_start, storage); }
  const void* biased_base() const { return _words.biased_base(); }

  uint64_t bits_of_card(const void* addr) const { return Atomic::load(_words.entry(addr)); }
  void prefetch(const void* addr) const { Prefetch::read(_words.entry(addr), 0); }
  bool is_set(const void* addr) const { return ((bits_of_card(addr) >> bit_index(addr)) & 1) != 0; }

  // Each card may have only one writer at a time, but any number of readers.
  void set(const HeapWord* start, size_t words) {
    update(start, words, [](uint64_t word, uint64_t bits) { return word | bits; });
  }
  void clear(const HeapWord* start, size_t words) {
    update(start, words, [](uint64_t word, uint64_t bits) { return word & ~bits; });
  }

  // Of all threads that try to set the same range, exactly one succeeds.
  bool try_set(const HeapWord* start, size_t words) {
    const HeapWord* const last = start + words - 1;
    uint64_t* word = _words.entry(start);
    uint64_t* const last_word = _words.entry(last);
    const uint64_t bits = word == last_word ? bits_from(start) & bits_through(last) : bits_from(start);
    if ((Atomic::fetch_then_or(word, bits, memory_order_relaxed) & bits) != 0) {
      return false;
    }
    if (word != last_word) {
      // No other range shares the words in between.
      while (++word < last_word) {
        Atomic::store(word, ~uint64_t(0));
      }
      Atomic::fetch_then_or(last_word, bits_through(last), memory_order_relaxed);
    }
    return true;
  }

  void set_cards(MemRegion range) { _words.fill(range.start(), range.end(), 0xff); }
  void clear_cards(MemRegion range) { _words.fill(range.start(), range.end(), 0); }
  void copy_cards(const NumaGenBitmap& from, MemRegion range) {
    memcpy(_words.entry(range.start()), from._words.entry(range.start()), range.word_size() / BitsPerByte);
  }

  // The first set word in [from, limit), or limit, which is the start of a card.
  HeapWord* next_set(HeapWord* from, HeapWord* limit) const {
    uint64_t mask = bits_from(from);
    for (const uint64_t* word = _words.entry(from); word < _words.entry(limit); word++) {
      if ((*word & mask) != 0) {
        return _words.card_of(word) + count_trailing_zeros(*word & mask);
      }
      mask = ~uint64_t(0);
    }
    return limit;
  }

  // How many words are set in a range of whole cards.
  size_t count_in(MemRegion range) const {
    size_t count = 0;
    for (const uint64_t* word = _words.entry(range.start()); word < _words.entry(range.end()); word++) {
      count += *word == 0 ? 0 : population_count(*word);
    }
    return count;
  }

  // How many words are set below addr on its card.
  size_t count_below(const void* addr) const { return population_count(*_words.entry(addr) & ~bits_from(addr)); }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENBITMAP_HPP
