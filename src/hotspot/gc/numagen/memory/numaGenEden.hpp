// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDEN_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDEN_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "gc/numagen/memory/numaGenEdenBudget.hpp"
#include "memory/allStatic.hpp"

// All chunks that mutators have taken since the last pause, for local heaps or for
// public objects. They are charged to a budget, and the next pause comes when that is spent.
class NumaGenEden : AllStatic {
  static NumaGenEdenBudget* _budget;

public:
  using Credit = NumaGenEdenBudget::Credit;

  static void initialize();

  static NumaGenEdenBudget& budget() { return *_budget; }

  // Starts afresh, with a budget of whole chunks.
  static void reset(size_t budget_bytes);

  // Chunks for a large object, or one empty chunk if large_words is zero. Null on failure.
  static NumaGenChunk* take(uint node, size_t large_words, NumaGenChunkKind kind, JavaThread* owner, Credit credit);
  static void release(NumaGenChunk* chunk);
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDEN_HPP
