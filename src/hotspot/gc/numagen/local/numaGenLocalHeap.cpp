// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenLocalHeap.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"

NumaGenChunk* NumaGenLocalHeap::take_large(size_t words, NumaGenEden::Credit credit) {
  if (!_spare_large.is_empty() && _spare_large.first()->span() == numagen_chunks_for(words)) {
    _spare_large.first()->reuse_for(words);
    return _spare_large.pop();
  }
  // The pool joins and splits them for other sizes.
  release_spare_large();
  // Like old data, a large object is marked where it lies.
  return NumaGenEden::take(_nursery.node(), words, NumaGenChunkKind::OldData, _owner, credit);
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

HeapWord* NumaGenLocalHeap::allocate_old_data(size_t words) {
  if (_old_data.is_empty() || _old_data.first()->free_words() < words) {
    NumaGenChunk* const chunk = _nursery.take_clean_chunk(NumaGenEden::Credit::Overdraft);
    if (chunk == nullptr) {
      return nullptr;
    }
    NumaGenChunks::relabel(chunk, NumaGenChunkKind::OldData);
    _old_data.push(chunk);
  }
  return _old_data.first()->allocate(words);
}

HeapWord* NumaGenLocalHeap::allocate_public(size_t words, NumaGenEden::Credit credit) {
  if (_promotion_chunk == nullptr || _promotion_chunk->free_words() < words) {
    _promotion_chunk = NumaGenEden::take(_nursery.node(), 0, NumaGenChunkKind::Young, nullptr, credit);
  }
  return _promotion_chunk == nullptr ? nullptr : _promotion_chunk->allocate(words);
}

size_t NumaGenLocalHeap::old_data_bytes() const {
  size_t bytes = 0;
  _old_data.for_each([&](const NumaGenChunk* chunk) { bytes += chunk->used().byte_size(); });
  _large.for_each([&](const NumaGenChunk* chunk) { bytes += chunk->age() > 1 ? chunk->used().byte_size() : 0; });
  return bytes;
}

void NumaGenLocalHeap::move_to(uint node) {
  _nursery.set_node(node);
  _nursery.recycle_used(0);
  release_spare_large();
  _promotion_chunk = nullptr;
}

void NumaGenLocalHeap::surrender() {
  _nursery.surrender();
  _old_data.drain(NumaGenChunks::hand_over);
  _large.drain(NumaGenChunks::hand_over);
  release_spare_large();
  _promotion_chunk = nullptr;
}
