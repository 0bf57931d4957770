// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenNursery.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "runtime/javaThread.hpp"

// A chunk with fewer words in gaps is left to the next pause.
static const size_t MinUsableWords = NumaGenChunkWords / 4;

void NumaGenNursery::start_cycle(size_t bytes, size_t max_gaps) {
  assert(_used.is_empty(), "not collected");
  _allowance = static_cast<ssize_t>(bytes / HeapWordSize);
  _max_gaps = max_gaps;
}

NumaGenChunk* NumaGenNursery::take_clean_chunk(NumaGenEden::Credit credit) {
  NumaGenChunk* const chunk = _clean.pop();
  return chunk != nullptr ? chunk : NumaGenEden::take(_node, 0, NumaGenChunkKind::Nursery, _owner, credit);
}

bool NumaGenNursery::open_chunk(Cursor* cursor, NumaGenChunk* chunk, bool is_holed) {
  if (chunk == nullptr) {
    return false;
  }
  _used.push(chunk);
  *cursor = {chunk, chunk->bottom(), is_holed ? chunk->bottom() : chunk->end(), is_holed};
  return true;
}

// Cards ahead of the cursor hold no private objects, so no publication can narrow a gap there.
bool NumaGenNursery::next_gap(NumaGenEden::Credit credit) {
  do {
    if (_gaps.chunk != nullptr && _gaps.end < _gaps.chunk->end()) {
      const MemRegion gap = NumaGenTables::public_map().next_gap(_gaps.end, _gaps.chunk->end());
      charge(pointer_delta(gap.start(), _gaps.top));
      _gaps.top = gap.start();
      _gaps.end = gap.end();
    } else if (!open_chunk(&_gaps, _holed.pop(), true) && !open_chunk(&_gaps, take_clean_chunk(credit), false)) {
      return false;
    }
  } while (_gaps.free_words() == 0);
  return true;
}

bool NumaGenNursery::find_gap(size_t words, NumaGenEden::Credit credit) {
  if (_gaps.free_words() < MIN2(words, NumaGenMinGapWords) && !next_gap(credit)) {
    return false;
  }
  return _gaps.free_words() >= words;
}

HeapWord* NumaGenNursery::carve(Cursor* cursor, size_t words) {
  assert(words <= cursor->free_words(), "does not fit");
  HeapWord* const result = cursor->top;
  cursor->top += words;
  charge(words);
  return result;
}

MemRegion NumaGenNursery::allocate_tlab(size_t min_words, NumaGenEden::Credit credit) {
  if (!has_allowance_for(min_words) || !find_gap(min_words, credit)) {
    return MemRegion();
  }
  NumaGenCounters& counters = NumaGenThreadData::of(_owner)->counters();
  counters.local_tlabs++;
  counters.gap_tlabs += _gaps.is_between_published ? 1 : 0;

  const size_t allowed = has_allowance_for(min_words) ? static_cast<size_t>(_allowance) : min_words;
  const size_t words = MIN2(align_object_size(allowed), _gaps.free_words());
  return MemRegion(carve(&_gaps, words), words);
}

HeapWord* NumaGenNursery::allocate(size_t words, NumaGenEden::Credit credit) {
  if (find_gap(words, credit)) {
    return carve(&_gaps, words);
  }
  if (_overflow.free_words() < words && !open_chunk(&_overflow, take_clean_chunk(credit), false)) {
    return nullptr;
  }
  return carve(&_overflow, words);
}

void NumaGenNursery::recycle(NumaGenChunk* chunk) {
  NumaGenChunks::relabel(chunk, NumaGenChunkKind::Nursery);
  chunk->set_top(chunk->bottom());
  const NumaGenPublicMap::Gaps gaps = NumaGenTables::public_map().gaps_in(chunk->range());
  const bool is_at_home = chunk->node() == _node;
  if (gaps.words == NumaGenChunkWords) {
    if (is_at_home) {
      _clean.push(chunk);
    } else {
      NumaGenEden::give_back(chunk);
    }
  } else if (gaps.words >= MinUsableWords && gaps.count <= _max_gaps && is_at_home) {
    _holed.push(chunk);
  } else {
    NumaGenChunks::hand_over(chunk);
  }
}

void NumaGenNursery::recycle_used(size_t max_chunks) {
  _gaps = Cursor();
  _overflow = Cursor();
  _used.drain([&](NumaGenChunk* chunk) { recycle(chunk); });
  while (_clean.length() + _holed.length() > max_chunks) {
    if (_clean.is_empty()) {
      NumaGenChunks::hand_over(_holed.pop());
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
