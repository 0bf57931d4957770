// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenBirths.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/young/numaGenOldBuffer.hpp"
#include "gc/shared/collectedHeap.hpp"

// Other workers would take the chunks that come next, so a buffer takes some ahead. They are missing elsewhere
// when the heap runs out, and so are few beside those that it has filled.
static const size_t FilledPerSpare = 2;
static const size_t MaxSpares = 16;

size_t NumaGenOldBuffer::index() const {
  return NumaGenChunks::index_of(_chunk->bottom());
}

void NumaGenOldBuffer::open(size_t index) {
  if (_chunk != nullptr) {
    _filled.push(_chunk);
  }
  _chunk = NumaGenChunks::make_old(index, 0);
  _chunk->set_destination(_node);
  if (_holds_evacuated) {
    NumaGenBirths::record_as_ancient(index);
  }
}

void NumaGenOldBuffer::release_spares() {
  if (_spares != 0) {
    NumaGenChunks::pools()->put(index() + 1, _spares);
    _spares = 0;
  }
}

bool NumaGenOldBuffer::try_get_spares(size_t count) {
  if (_spares < count) {
    const size_t wanted = MAX2(count, MIN2(_filled.length() / FilledPerSpare, MaxSpares));
    _spares += NumaGenChunks::pools()->take_after(index() + _spares, wanted - _spares);
  }
  return _spares >= count;
}

bool NumaGenOldBuffer::make_room(uint node, size_t words, bool holds_evacuated) {
  assert(!has_room(words), "not needed");
  _node = node;
  _holds_evacuated = holds_evacuated;
  const size_t room = _chunk == nullptr ? 0 : _chunk->free_words();
  const bool should_cross = numagen_is_worth_crossing(room, _run_chunks * NumaGenChunkWords);
  if (should_cross && try_get_spares(numagen_chunks_for(words - room))) {
    return true;
  }
  const size_t count = numagen_chunks_for(words);
  if (_spares >= count) {
    _spares--;
    open(index() + 1);
  } else {
    release_spares();
    const size_t first = NumaGenChunks::pools()->take(node, count);
    if (first == NumaGenChunkPools::NoChunk) {
      return false;
    }
    open(first);
    _spares = count - 1;
    try_get_spares(should_cross ? count : 0);
  }
  _run_chunks = 1;
  return true;
}

void NumaGenOldBuffer::cross(MemRegion object) {
  while (_chunk->end() < object.end()) {
    assert(_spares > 0, "no room was made");
    _chunk->set_top(_chunk->end());
    _spares--;
    _run_chunks++;
    open(index() + 1);
  }
  _chunk->set_top(object.end());
  NumaGenChunks::record_crossing(object);
}

// The next pause scans a chunk's cards while it fills the rest, so the two must not share a card.
static void pad_to_card(NumaGenChunk* chunk) {
  size_t words = pointer_delta(align_up(chunk->top(), NumaGenCardBytes), chunk->top());
  if (words != 0 && words < CollectedHeap::min_fill_size()) {
    words += NumaGenCardWords;
  }
  HeapWord* const filler = words == 0 ? nullptr : chunk->allocate(words);
  if (filler != nullptr) {
    CollectedHeap::fill_with_object(filler, words);
    NumaGenTables::object_starts().record(filler, words);
  }
}

// A worker that scanned a chunk's older cards may have taken its flag off after a new card was dirtied.
void NumaGenOldBuffer::settle(NumaGenChunk* chunk, NumaGenCensus* census) {
  if (chunk->top() == chunk->bottom()) {
    NumaGenChunks::release(chunk);
  } else if (chunk->used().word_size() != chunk->scanned_words()) {
    census->count_old(chunk);
    if (NumaGenCycle::marks_tenured()) {
      NumaGenOldMarks::mark_tenured(chunk);
    }
    NumaGenChunks::open_to_scans(chunk);
    const size_t first = NumaGenChunks::index_of(chunk->bottom());
    for (size_t index = first; index < first + chunk->span(); index++) {
      NumaGenTables::cards().flag(index);
    }
  }
}

void NumaGenOldBuffer::finish(NumaGenCensus* census) {
  if (_chunk == nullptr) {
    return;
  }
  release_spares();
  _filled.drain([&](NumaGenChunk* chunk) { settle(chunk, census); });
  pad_to_card(_chunk);
  NumaGenChunk* const last = _chunk;
  _chunk = last->top() == last->bottom() ? nullptr : last;
  settle(last, census);
}
