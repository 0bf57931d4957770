// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENSPARSECHUNKS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENSPARSECHUNKS_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "memory/allStatic.hpp"
#include "memory/padded.hpp"
#include "runtime/mutex.hpp"

// The eden's chunks in which a concurrent cycle has found little alive. They are on offer
// to nurseries for as long as that cycle's marks last.
class NumaGenSparseChunks : AllStatic {
  struct Node {
    PlatformMutex lock;
    NumaGenChunkList chunks;
    volatile size_t count = 0; // The list's length, for readers without the lock.
  };

  static PaddedEnd<Node>* _nodes;
  static volatile size_t _dense_from_bytes;

public:
  static void initialize();

  static void offer(NumaGenChunk* chunk);
  static NumaGenChunk* take(uint node, JavaThread* owner);
  static void withdraw();
  static size_t bytes();

  // What the eden holds outside local heaps and not on offer to them, roughly. Cycles aim to keep it small.
  static size_t unavailable_bytes();

  // Whether local heaps should put up with more gaps before they hand a chunk over.
  static bool wants_dense_chunks() { return unavailable_bytes() >= Atomic::load(&_dense_from_bytes); }
  static void want_dense_chunks_from(size_t bytes) { Atomic::store(&_dense_from_bytes, bytes); }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENSPARSECHUNKS_HPP
