// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenNursery.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenGaps.inline.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "runtime/javaThread.hpp"

// A chunk with fewer words in gaps is left to the next pause.
static const size_t MinUsableWords = NumaGenChunkWords / 4;

// The mean gap of a chunk that is worth searching for an object that has overflowed.
static const size_t RoomyGapWords = 4 * K / HeapWordSize;

// A thread that allocates nothing small would otherwise never get past a small gap.
static const uint MaxMisfits = 8;

inline void NumaGenNursery::Cursor::advance() {
  gap = gaps.next(gap.end());
}

bool NumaGenNursery::Cursor::advance_to_fit(size_t words) {
  while (!fits(words) && can_advance()) {
    advance();
  }
  return fits(words);
}

void NumaGenNursery::start_cycle(size_t bytes, size_t max_gaps) {
  assert(_used.is_empty(), "not collected");
  _allowance = static_cast<ssize_t>(bytes / HeapWordSize);
  _max_gaps = max_gaps;
}

NumaGenChunk* NumaGenNursery::take_clean_chunk(NumaGenEden::Credit credit) {
  NumaGenChunk* const chunk = _clean.pop();
  return chunk != nullptr ? chunk : NumaGenEden::take(_node, 0, NumaGenChunkKind::Nursery, _owner, credit);
}

bool NumaGenNursery::open_chunk(Cursor* cursor, NumaGenChunk* chunk) {
  if (chunk == nullptr) {
    return false;
  }
  _used.push(chunk);
  cursor->gaps = NumaGenTables::public_map().gaps_of(chunk->bottom());
  cursor->gap = cursor->gaps.next(chunk->bottom());
  cursor->limit = chunk->end();
  cursor->is_between_published = cursor->gap.word_size() < NumaGenChunkWords;
  return true;
}

// Moves on if the gap is used up. The next one may still be too small.
inline bool NumaGenNursery::find_gap_in_open_chunk(size_t words) {
  const bool is_spent = !_tlabs.fits(words) && (!_tlabs.fits(NumaGenGaps::MinWords) || ++_misfits > MaxMisfits);
  if (!is_spent) {
    return true;
  }
  const HeapWord* const skipped = _tlabs.gap.start();
  if (_tlabs.can_advance()) {
    _tlabs.advance();
  } else {
    _tlabs.gap = MemRegion(_tlabs.limit, _tlabs.limit);
  }
  charge(pointer_delta(_tlabs.gap.start(), skipped));
  _misfits = 0;
  return !_tlabs.gap.is_empty();
}

bool NumaGenNursery::find_gap(size_t words, NumaGenEden::Credit credit) {
  const bool has_gap = find_gap_in_open_chunk(words) || open_chunk(&_tlabs, _crowded.pop()) ||
                       open_chunk(&_tlabs, _roomy.pop()) || open_chunk(&_tlabs, take_clean_chunk(credit));
  return has_gap && _tlabs.fits(words);
}

inline HeapWord* NumaGenNursery::carve(Cursor* cursor, size_t words) {
  assert(cursor->fits(words), "does not fit");
  HeapWord* const result = cursor->gap.start();
  cursor->gap = MemRegion(result + words, cursor->gap.end());
  charge(words);
  return result;
}

inline MemRegion NumaGenNursery::carve_tlab(size_t min_words) {
  NumaGenCounters& counters = NumaGenThreadData::of(_owner)->counters();
  counters.local_tlabs++;
  counters.gap_tlabs += _tlabs.is_between_published ? 1 : 0;

  // Skipping to the gap may have spent the allowance.
  const size_t allowed = has_allowance_for(min_words) ? static_cast<size_t>(_allowance) : min_words;
  const size_t words = MIN2(align_object_size(allowed), _tlabs.gap.word_size());
  return MemRegion(carve(&_tlabs, words), words);
}

MemRegion NumaGenNursery::allocate_tlab(size_t min_words, NumaGenEden::Credit credit) {
  return has_allowance_for(min_words) && find_gap(min_words, credit) ? carve_tlab(min_words) : MemRegion();
}

MemRegion NumaGenNursery::allocate_tlab_in_open_chunk(size_t min_words) {
  const bool fits = has_allowance_for(min_words) && find_gap_in_open_chunk(min_words) && _tlabs.fits(min_words);
  return fits ? carve_tlab(min_words) : MemRegion();
}

HeapWord* NumaGenNursery::overflow_in_open_chunk(size_t words) {
  return has_allowance_for(words) && _overflow.advance_to_fit(words) ? carve(&_overflow, words) : nullptr;
}

HeapWord* NumaGenNursery::allocate(size_t words, NumaGenEden::Credit credit) {
  if (find_gap(words, credit)) {
    return carve(&_tlabs, words);
  }
  // One roomy chunk at most is tried, or a large object could use them all up.
  const bool fits = _overflow.advance_to_fit(words) ||
                    (open_chunk(&_overflow, _roomy.pop()) && _overflow.advance_to_fit(words)) ||
                    open_chunk(&_overflow, take_clean_chunk(credit));
  return fits ? carve(&_overflow, words) : nullptr;
}

void NumaGenNursery::recycle(NumaGenChunk* chunk) {
  NumaGenChunks::relabel(chunk, NumaGenChunkKind::Nursery);
  chunk->set_top(chunk->bottom());
  const NumaGenGaps gaps = NumaGenTables::public_map().gaps_of(chunk->bottom());
  const size_t words = gaps.words();
  const bool is_at_home = chunk->node() == _node;
  if (words == NumaGenChunkWords) {
    if (is_at_home) {
      _clean.push(chunk);
    } else {
      NumaGenEden::give_back(chunk);
    }
    return;
  }

  const size_t count = gaps.count();
  if (is_at_home && words >= MinUsableWords && count * NumaGenChunkWords <= _max_gaps * words) {
    (words >= count * RoomyGapWords ? _roomy : _crowded).push(chunk);
  } else {
    NumaGenThreadData::of(_owner)->counters().handed_over_bytes += NumaGenChunkBytes;
    NumaGenChunks::hand_over(chunk);
  }
}

void NumaGenNursery::recycle_used(size_t max_chunks) {
  _tlabs = Cursor();
  _overflow = Cursor();
  _used.drain([&](NumaGenChunk* chunk) { recycle(chunk); });
  while (_clean.length() + _roomy.length() + _crowded.length() > max_chunks) {
    if (_clean.is_empty()) {
      NumaGenChunks::hand_over((_crowded.is_empty() ? _roomy : _crowded).pop());
    } else {
      NumaGenEden::give_back(_clean.pop());
    }
  }
}

void NumaGenNursery::surrender() {
  _used.drain(NumaGenChunks::hand_over);
  recycle_used(0);
  _allowance = 0;
}
