// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenBirths.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"

NumaGenEdenBudget* NumaGenEden::_budget = nullptr;

void NumaGenEden::initialize() {
  _budget = new NumaGenEdenBudget(NumaGenNuma::node_count());
}

void NumaGenEden::reset(size_t budget_bytes) {
  NumaGenBirths::end_eden();
  _budget->reset(MAX2(NumaGenChunkBytes, align_down(budget_bytes, NumaGenChunkBytes)));
}

NumaGenChunk* NumaGenEden::take(uint node, size_t large_words, NumaGenChunkKind kind, JavaThread* owner,
                                Credit credit) {
  const size_t bytes = numagen_chunks_for(large_words) * NumaGenChunkBytes;
  if (!_budget->try_spend(node, bytes, credit)) {
    return nullptr;
  }
  NumaGenChunk* const chunk = NumaGenChunks::take_large(node, large_words, kind, owner);
  if (chunk == nullptr) {
    _budget->refund(node, bytes);
  }
  return chunk;
}

void NumaGenEden::release(NumaGenChunk* chunk) {
  _budget->refund(chunk->node(), chunk->range().byte_size());
  NumaGenChunks::release(chunk);
}
