// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenSparseChunks.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "memory/padded.inline.hpp"

PaddedEnd<NumaGenSparseChunks::Node>* NumaGenSparseChunks::_nodes = nullptr;
volatile size_t NumaGenSparseChunks::_dense_from_bytes = SIZE_MAX;

void NumaGenSparseChunks::initialize() {
  _nodes = PaddedArray<Node, mtGC>::create_unfreeable(NumaGenNuma::node_count());
}

void NumaGenSparseChunks::offer(NumaGenChunk* chunk) {
  Node& offers = _nodes[chunk->node()];
  NumaGenLocker locker(&offers.lock);
  offers.chunks.push(chunk);
  Atomic::store(&offers.count, offers.chunks.length());
}

// The lock also keeps the next cycle from clearing the marks, or condemning the chunk.
NumaGenChunk* NumaGenSparseChunks::take(uint node, JavaThread* owner) {
  Node& offers = _nodes[node];
  if (Atomic::load(&offers.count) == 0) {
    return nullptr;
  }
  NumaGenLocker locker(&offers.lock);
  NumaGenChunk* const chunk = offers.chunks.pop();
  if (chunk != nullptr) {
    Atomic::store(&offers.count, offers.chunks.length());
    NumaGenChunks::take_over(chunk, owner);
  }
  return chunk;
}

void NumaGenSparseChunks::withdraw() {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    NumaGenLocker locker(&_nodes[node].lock);
    _nodes[node].chunks = NumaGenChunkList();
    Atomic::store(&_nodes[node].count, size_t(0));
  }
}

size_t NumaGenSparseChunks::bytes() {
  size_t count = 0;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    count += Atomic::load(&_nodes[node].count);
  }
  return count * NumaGenChunkBytes;
}

size_t NumaGenSparseChunks::unavailable_bytes() {
  const size_t used = NumaGenEden::budget().used();
  return used - MIN2(used, NumaGenEden::budget().claimed() / 2 + bytes());
}
