// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenLocalHeap.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHoles.hpp"
#include "gc/numagen/memory/numaGenPrivateTrace.inline.hpp"

NumaGenChunk* NumaGenLocalHeap::take_large(size_t words, NumaGenEden::Credit credit) {
  if (!_spare_large.is_empty() && _spare_large.first()->span() == numagen_chunks_for(words)) {
    _spare_large.first()->reuse_for(words);
    return _spare_large.pop();
  }
  // The pool joins and splits them for other sizes.
  release_spare_large();
  // Like retained data, a large object is marked where it lies.
  return NumaGenEden::take(_nursery.node(), words, NumaGenChunkKind::Retained, _owner, credit);
}

HeapWord* NumaGenLocalHeap::allocate(size_t words, NumaGenEden::Credit credit) {
  if (words <= NumaGenMaxSmallWords) {
    return _nursery.allocate(words, credit);
  }
  NumaGenChunk* const chunk = take_large(words, credit);
  if (chunk == nullptr) {
    return nullptr;
  }
  _large.push(chunk);
  _nursery.charge(words);
  return chunk->bottom();
}

HeapWord* NumaGenLocalHeap::allocate_retained(size_t words) {
  if (_retained.is_empty() || _retained.first()->free_words() < words) {
    NumaGenChunk* const chunk = _nursery.take_clean_chunk(NumaGenEden::Credit::Overdraft);
    if (chunk == nullptr) {
      return nullptr;
    }
    NumaGenChunks::relabel(chunk, NumaGenChunkKind::Retained);
    _retained.push(chunk);
  }
  return _retained.first()->allocate(words);
}

HeapWord* NumaGenLocalHeap::allocate_public(size_t words, NumaGenEden::Credit credit) {
  if (_promotion_chunk == nullptr || _promotion_chunk->free_words() < words) {
    _promotion_chunk = NumaGenEden::take(_nursery.node(), 0, NumaGenChunkKind::Young, nullptr, credit);
  }
  return _promotion_chunk == nullptr ? nullptr : _promotion_chunk->allocate(words);
}

size_t NumaGenLocalHeap::retained_bytes() const {
  size_t bytes = 0;
  _retained.for_each([&](const NumaGenChunk* chunk) { bytes += chunk->used().byte_size(); });
  _large.for_each([&](const NumaGenChunk* chunk) { bytes += chunk->age() > 1 ? chunk->used().byte_size() : 0; });
  return bytes;
}

void NumaGenLocalHeap::move_to(uint node) {
  _nursery.set_node(node);
  _nursery.recycle_used(0);
  release_spare_large();
  _promotion_chunk = nullptr;
}

void NumaGenLocalHeap::make_parsable() {
  numagen_trace_private(_owner, [](oop obj) {
    NumaGenTables::public_map().publish(cast_from_oop<HeapWord*>(obj), obj->size());
    return true;
  });
  _nursery.cover_private_words();
  _retained.for_each(NumaGenHoles::cover_private_words);
  _large.drain([&](NumaGenChunk* chunk) {
    (NumaGenTables::is_public(cast_to_oop(chunk->bottom())) ? _large : _spare_large).push(chunk);
  });
}

void NumaGenLocalHeap::surrender() {
  _nursery.surrender();
  _retained.drain(NumaGenChunks::hand_over);
  _large.drain(NumaGenChunks::hand_over);
  release_spare_large();
  _promotion_chunk = nullptr;
}
