// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "memory/padded.inline.hpp"

PaddedEnd<NumaGenEden::Shared>* NumaGenEden::_shared = nullptr;
volatile size_t NumaGenEden::_budget = 0;
volatile size_t NumaGenEden::_used = 0;
volatile size_t NumaGenEden::_sparse = 0;
volatile size_t NumaGenEden::_local_heap_bytes = 0;
volatile size_t NumaGenEden::_dense_from_bytes = SIZE_MAX;

static bool try_add(volatile size_t* total, size_t amount, size_t limit) {
  if (Atomic::add(total, amount) <= limit) {
    return true;
  }
  Atomic::sub(total, amount);
  return false;
}

void NumaGenEden::initialize() {
  _shared = PaddedArray<Shared, mtGC>::create_unfreeable(NumaGenNuma::node_count());
}

void NumaGenEden::reset(size_t budget) {
  assert(_local_heap_bytes == 0, "a local heap has outlived the pause");
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _shared[node].chunk = nullptr;
  }
  withdraw_sparse();
  _budget = budget;
  _used = 0;
}

size_t NumaGenEden::used_bytes() {
  // Racy, but descriptors are never freed and the result is only reported.
  size_t unallocated = 0;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    const NumaGenChunk* const chunk = Atomic::load(&_shared[node].chunk);
    unallocated += chunk == nullptr ? 0 : chunk->free_words() * HeapWordSize;
  }
  const size_t taken = used_chunks() * NumaGenChunkBytes;
  return taken - MIN2(taken, unallocated);
}

size_t NumaGenEden::global_bytes() {
  const size_t used = used_chunks() * NumaGenChunkBytes;
  return used - MIN2(used, Atomic::load(&_local_heap_bytes) / 2 + sparse_bytes());
}

NumaGenChunk* NumaGenEden::take(uint node, size_t large_words, NumaGenChunkKind kind, JavaThread* owner,
                                Credit credit) {
  const size_t count = numagen_chunks_for(large_words);
  if (!try_add(&_used, count, credit == Credit::Budget ? Atomic::load(&_budget) : NumaGenChunks::count())) {
    return nullptr;
  }
  NumaGenChunk* const chunk = NumaGenChunks::take_large(node, large_words, kind, owner);
  if (chunk == nullptr) {
    Atomic::sub(&_used, count);
  }
  return chunk;
}

void NumaGenEden::give_back(NumaGenChunk* chunk) {
  Atomic::sub(&_used, chunk->span());
  NumaGenChunks::release(chunk);
}

void NumaGenEden::offer_sparse(NumaGenChunk* chunk) {
  Shared& shared = _shared[chunk->node()];
  NumaGenLocker locker(&shared.lock);
  shared.sparse.push(chunk);
  Atomic::inc(&_sparse);
}

// The lock also keeps the next cycle from clearing the marks, or condemning the chunk.
NumaGenChunk* NumaGenEden::take_sparse(uint node, JavaThread* owner) {
  if (sparse_bytes() == 0) {
    return nullptr;
  }
  Shared& shared = _shared[node];
  NumaGenLocker locker(&shared.lock);
  NumaGenChunk* const chunk = shared.sparse.pop();
  if (chunk != nullptr) {
    Atomic::dec(&_sparse);
    NumaGenChunks::take_over(chunk, owner);
  }
  return chunk;
}

void NumaGenEden::withdraw_sparse() {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    NumaGenLocker locker(&_shared[node].lock);
    Atomic::sub(&_sparse, _shared[node].sparse.length());
    _shared[node].sparse = NumaGenChunkList();
  }
}

MemRegion NumaGenEden::allocate_shared(uint node, size_t min_words, size_t desired_words, Credit credit) {
  assert(min_words <= desired_words && min_words <= NumaGenChunkWords, "invalid request");
  Shared& shared = _shared[node];
  NumaGenLocker locker(&shared.lock);
  if (shared.chunk == nullptr || shared.chunk->free_words() < min_words) {
    NumaGenChunk* const fresh = take(node, 0, NumaGenChunkKind::Young, nullptr, credit);
    if (fresh == nullptr) {
      return MemRegion();
    }
    Atomic::store(&shared.chunk, fresh);
  }
  const size_t words = MIN2(desired_words, shared.chunk->free_words());
  return MemRegion(shared.chunk->allocate(words), words);
}

HeapWord* NumaGenEden::allocate_public(uint node, size_t words, Credit credit) {
  if (words <= NumaGenMaxSmallWords) {
    return allocate_shared(node, words, words, credit).start();
  }
  const NumaGenChunk* const chunk = take(node, words, NumaGenChunkKind::Young, nullptr, credit);
  return chunk == nullptr ? nullptr : chunk->bottom();
}

// The lock covers a chunk that has been taken, but is not yet in its place.
void NumaGenEden::shared_chunks_do(void (*function)(const NumaGenChunk* chunk)) {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    NumaGenLocker locker(&_shared[node].lock);
    if (_shared[node].chunk != nullptr) {
      function(_shared[node].chunk);
    }
  }
}

bool NumaGenEden::try_reserve_local_heap(size_t bytes) {
  return try_add(&_local_heap_bytes, bytes, budget_bytes());
}
