// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENSHAREDCHUNKS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENSHAREDCHUNKS_HPP

#include "gc/numagen/memory/numaGenCurrentChunk.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "memory/padded.hpp"
#include "runtime/mutex.hpp"

// Allocates public memory in the eden. Each node has a current chunk.
class NumaGenSharedChunks : AllStatic {
  static PaddedEnd<NumaGenCurrentChunk>* _nodes;

  static MemRegion carve(uint node, size_t min_words, size_t desired_words, NumaGenEden::Credit credit);

public:
  static void initialize();

  // A pause has collected the current chunks.
  static void reset();

  // These fail with an empty region or null.
  static MemRegion allocate_tlab(uint node, size_t min_words, size_t desired_words, NumaGenEden::Credit credit);
  static HeapWord* allocate(uint node, size_t words, NumaGenEden::Credit credit);

  // All of the eden, but for what is left of the current chunks.
  static size_t eden_bytes();
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENSHAREDCHUNKS_HPP
