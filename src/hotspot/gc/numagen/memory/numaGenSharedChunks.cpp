// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "memory/padded.inline.hpp"

PaddedEnd<NumaGenCurrentChunk>* NumaGenSharedChunks::_nodes = nullptr;

void NumaGenSharedChunks::initialize() {
  _nodes = PaddedArray<NumaGenCurrentChunk, mtGC>::create_unfreeable(NumaGenNuma::node_count());
}

void NumaGenSharedChunks::reset() {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _nodes[node].forget();
  }
}

MemRegion NumaGenSharedChunks::carve(uint node, size_t min_words, size_t desired_words, NumaGenEden::Credit credit) {
  return _nodes[node].carve(min_words, desired_words,
                            [&]() { return NumaGenEden::take(node, 0, NumaGenChunkKind::Young, nullptr, credit); });
}

MemRegion NumaGenSharedChunks::allocate_tlab(uint node, size_t min_words, size_t desired_words,
                                             NumaGenEden::Credit credit) {
  NumaGenChunk* const whole = desired_words < NumaGenChunkWords
                                  ? nullptr
                                  : NumaGenEden::take(node, 0, NumaGenChunkKind::Young, nullptr, credit);
  return whole != nullptr ? MemRegion(whole->allocate(NumaGenChunkWords), NumaGenChunkWords)
                          : carve(node, min_words, desired_words, credit);
}

HeapWord* NumaGenSharedChunks::allocate(uint node, size_t words, NumaGenEden::Credit credit) {
  if (words <= NumaGenMaxSmallWords) {
    return carve(node, words, words, credit).start();
  }
  const NumaGenChunk* const chunk = NumaGenEden::take(node, words, NumaGenChunkKind::Young, nullptr, credit);
  return chunk == nullptr ? nullptr : chunk->bottom();
}

// Racy, but descriptors are never freed and no one needs an exact figure.
size_t NumaGenSharedChunks::eden_bytes() {
  size_t words = 0;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    const NumaGenChunk* const chunk = _nodes[node].get();
    words += chunk == nullptr ? 0 : chunk->free_words();
  }
  const size_t taken = NumaGenEden::budget().used();
  return taken - MIN2(taken, words * HeapWordSize);
}
