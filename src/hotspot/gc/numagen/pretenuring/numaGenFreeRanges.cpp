// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/pretenuring/numaGenFreeRanges.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "runtime/prefetch.inline.hpp"

// C2's prefetches run ahead of the top, and so miss the start of the next range.
static const intx PrefetchedRangeBytes = intx(4) * DEFAULT_CACHE_LINE_SIZE;

// An object that is too long for the ranges must leave most of them to shorter ones. But if there are no such objects,
// the ranges have to run out soon, so that fresh chunks are taken.
static const size_t DroppedWordsPerWord = 4;

void NumaGenFreeRanges::Range::set(size_t word_count, Range* successor) {
  static_assert(sizeof(Range) <= MinWords * HeapWordSize, "a range has no room for its links");
  assert(arrayOopDesc::base_offset_in_bytes(T_INT) <= checked_cast<int>(sizeof(filler_header)), "a longer header");
  words = word_count;
  next = successor;
}

void NumaGenFreeRanges::Builder::add_if_long(MemRegion filled) {
  if (filled.word_size() < _min_words) {
    return;
  }
  Range* const range = reinterpret_cast<Range*>(filled.start());
  range->set(filled.word_size(), nullptr);
  (_last == nullptr ? _ranges._first : _last->next) = range;
  _last = range;
  _words += filled.word_size();
}

bool NumaGenFreeRanges::fits(size_t words, size_t room_words) {
  return words == room_words || words + CollectedHeap::min_fill_size() <= room_words;
}

MemRegion NumaGenFreeRanges::take(size_t words, size_t desired_words, size_t* passed_words) {
  size_t dropped = 0;
  for (; _first != nullptr && !fits(words, _first->words) && dropped < DroppedWordsPerWord * words;
       _first = _first->next) {
    dropped += _first->words;
  }
  *passed_words += dropped;
  if (_first == nullptr || !fits(words, _first->words)) {
    return MemRegion();
  }
  Range* const next = _first->next;
  MemRegion result(_first->start(), _first->words);
  const size_t part = align_object_size(MAX2(desired_words, words + CollectedHeap::min_fill_size()));
  if (result.word_size() >= part + MinWords) {
    // The part comes off the end, so the cards of the rest still lead to its start.
    const size_t rest = result.word_size() - part;
    CollectedHeap::fill_with_object(result.start(), rest);
    _first->set(rest, next);
    result = MemRegion(result.start() + rest, part);
  } else {
    _first = next;
    for (intx offset = 0; next != nullptr && offset < PrefetchedRangeBytes; offset += DEFAULT_CACHE_LINE_SIZE) {
      Prefetch::write(next, offset);
    }
  }
  *passed_words += result.word_size();
  return result;
}
