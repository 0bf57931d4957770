// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenGapAllocator.hpp"
#include "gc/numagen/local/numaGenNursery.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHoles.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "runtime/javaThread.hpp"

// A chunk with fewer words in gaps passes to the global heap.
static const size_t MinUsableWords = NumaGenChunkWords / 4;

// A chunk with more is not worth searching for an object that has overflowed.
static const size_t RoomyPublicCards = 64;

// A full pause fills the holes of a pinned chunk with objects. So an object outside a TLAB must leave
// room for one before the gap's end, as every TLAB does.
static size_t with_filler(size_t words) {
  return words + CollectedHeap::min_fill_size();
}

void NumaGenNursery::renew(size_t bytes, size_t max_gaps) {
  assert(_used.is_empty(), "not collected");
  _allowance = static_cast<ssize_t>(bytes / HeapWordSize);
  _max_gaps = max_gaps;
}

NumaGenChunk* NumaGenNursery::take_clean_chunk(NumaGenEden::Credit credit) {
  NumaGenChunk* const chunk = _clean.pop();
  return chunk != nullptr ? chunk : NumaGenEden::take(_node, 0, NumaGenChunkKind::Nursery, _owner, credit);
}

void NumaGenNursery::hand_over(NumaGenChunk* chunk) {
  NumaGenThreadData::of(_owner)->counters().handed_over_bytes += NumaGenChunkBytes;
  NumaGenHoles::cover_private_words(chunk);
  NumaGenChunks::hand_over(chunk);
}

bool NumaGenNursery::try_open(NumaGenGaps* gaps, NumaGenChunk* chunk) {
  gaps->find_in(NumaGenTables::public_map(), chunk->bottom());
  const NumaGenGaps::Sum sum = gaps->sum();
  if (sum.words >= MinUsableWords && sum.count * NumaGenChunkWords <= _max_gaps * sum.words) {
    _used.push(chunk);
    return true;
  }
  gaps->clear();
  hand_over(chunk);
  return false;
}

bool NumaGenNursery::open_chunk(NumaGenGaps* gaps, NumaGenChunkList* chunks) {
  while (!chunks->is_empty()) {
    if (try_open(gaps, chunks->pop())) {
      return true;
    }
  }
  return false;
}

bool NumaGenNursery::open_clean_chunk(NumaGenGaps* gaps, NumaGenEden::Credit credit) {
  NumaGenChunk* const chunk = take_clean_chunk(credit);
  if (chunk == nullptr) {
    return false;
  }
  _used.push(chunk);
  gaps->set_whole_chunk(chunk->bottom());
  return true;
}

bool NumaGenNursery::find_gap(size_t words, NumaGenEden::Credit credit) {
  if (!_tlabs.is_empty() && !_tlabs.next_fits(words) && _gap_misfits.record(_tlabs.next_start())) {
    _tlabs.skip();
  }
  if (_tlabs.is_empty()) {
    _stub_may_refill = false;
    _is_between_published = open_chunk(&_tlabs, &_crowded) || open_chunk(&_tlabs, &_roomy);
    if (!_is_between_published) {
      open_clean_chunk(&_tlabs, credit);
    }
  }
  return _tlabs.next_fits(words);
}

bool NumaGenNursery::find_overflow_gap(size_t words) {
  while (!_overflow.is_empty() && !_overflow.next_fits(with_filler(words))) {
    _overflow.skip();
  }
  return !_overflow.is_empty();
}

// One roomy chunk at most is tried, or a large object could use them all up.
bool NumaGenNursery::open_overflow_chunk(size_t words, NumaGenEden::Credit credit) {
  _overflows_between_published = open_chunk(&_overflow, &_roomy) && find_overflow_gap(words);
  return _overflows_between_published || open_clean_chunk(&_overflow, credit);
}

inline HeapWord* NumaGenNursery::carve(NumaGenGaps* gaps, size_t words) {
  charge(words);
  return gaps->take(words);
}

inline MemRegion NumaGenNursery::carve_tlab(NumaGenGaps* gaps, size_t max_words) {
  assert(_allowance > 0, "a collection is due");
  _has_tlab_overflowed = gaps == &_overflow;
  const bool is_between_published = _has_tlab_overflowed ? _overflows_between_published : _is_between_published;
  NumaGenCounters& counters = NumaGenThreadData::of(_owner)->counters();
  counters.local_tlabs++;
  counters.gap_tlabs += is_between_published ? 1 : 0;
  _stub_may_refill = is_between_published && !_has_tlab_overflowed && !NumaGenGapAllocator::must_use_general_path();
  const size_t words = MIN3(align_object_size(static_cast<size_t>(_allowance)), gaps->next_words(), max_words);
  return MemRegion(carve(gaps, words), words);
}

MemRegion NumaGenNursery::allocate_tlab(size_t min_words, size_t max_words, NumaGenEden::Credit credit) {
  return has_allowance_for(min_words) && find_gap(min_words, credit) ? carve_tlab(&_tlabs, max_words) : MemRegion();
}

MemRegion NumaGenNursery::allocate_tlab_in_open_chunk(size_t min_words) {
  return has_allowance_for(min_words) && _tlabs.next_fits(min_words) ? carve_tlab(&_tlabs) : MemRegion();
}

MemRegion NumaGenNursery::overflow_tlab_in_open_chunk(size_t min_words) {
  return has_allowance_for(min_words) && find_overflow_gap(min_words) ? carve_tlab(&_overflow) : MemRegion();
}

HeapWord* NumaGenNursery::overflow_in_open_chunk(size_t words) {
  return has_allowance_for(words) && find_overflow_gap(words) ? carve(&_overflow, words) : nullptr;
}

HeapWord* NumaGenNursery::allocate(size_t words, NumaGenEden::Credit credit) {
  if (find_gap(with_filler(words), credit)) {
    return carve(&_tlabs, words);
  }
  return find_overflow_gap(words) || open_overflow_chunk(words, credit) ? carve(&_overflow, words) : nullptr;
}

void NumaGenNursery::recycle(NumaGenChunk* chunk) {
  NumaGenChunks::relabel(chunk, NumaGenChunkKind::Nursery);
  chunk->set_top(chunk->bottom());
  const size_t public_cards = NumaGenTables::public_map().count_cards_with_public(chunk->bottom());
  if (chunk->node() == _node) {
    (public_cards == 0 ? _clean : (public_cards <= RoomyPublicCards ? _roomy : _crowded)).push(chunk);
  } else if (public_cards == 0) {
    NumaGenEden::release(chunk);
  } else {
    hand_over(chunk);
  }
}

void NumaGenNursery::close_chunks() {
  _tlabs.clear();
  _overflow.clear();
  _gap_misfits = {};
  _tlab_misfits = {};
  _has_tlab_overflowed = false;
  _stub_may_refill = false;
}

void NumaGenNursery::recycle_used(size_t max_chunks) {
  close_chunks();
  _used.drain([&](NumaGenChunk* chunk) { recycle(chunk); });
  while (_clean.length() + _roomy.length() + _crowded.length() > max_chunks) {
    if (_clean.is_empty()) {
      hand_over((_crowded.is_empty() ? _roomy : _crowded).pop());
    } else {
      NumaGenEden::release(_clean.pop());
    }
  }
}

void NumaGenNursery::cover_private_words() const {
  _used.for_each(NumaGenHoles::cover_private_words);
  _roomy.for_each(NumaGenHoles::cover_private_words);
  _crowded.for_each(NumaGenHoles::cover_private_words);
}

void NumaGenNursery::surrender() {
  close_chunks();
  _clean.drain(NumaGenEden::release);
  // These are not the thread's doing, and so are not counted.
  _used.drain(NumaGenChunks::hand_over);
  _roomy.drain(NumaGenChunks::hand_over);
  _crowded.drain(NumaGenChunks::hand_over);
  _allowance = 0;
}
