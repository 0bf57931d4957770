// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCENSUS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCENSUS_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"

// What has outlived the last pause, in bytes. A pause counts only the chunks that it fills or keeps in place.
struct NumaGenCensus {
  size_t old = 0;
  size_t old_chunks = 0; // With their empty ends, which a full pause can win back.
  size_t survivors = 0;
  size_t young_large = 0;
  size_t young_large_chunks = 0;
  size_t aged_large_chunks = 0; // The part of those that had outlived the pause before too.

  // Before the chunk is opened to scans, so that only what is new in it counts.
  void count_old(const NumaGenChunk* chunk) {
    old += chunk->used().byte_size() - chunk->scanned_words() * HeapWordSize;
    old_chunks += chunk->scanned_words() == 0 ? chunk->range().byte_size() : 0;
  }

  void count_young(const NumaGenChunk* chunk) {
    (chunk->is_large() ? young_large : survivors) += chunk->used().byte_size();
    young_large_chunks += chunk->is_large() ? chunk->range().byte_size() : 0;
    aged_large_chunks += chunk->is_large() && chunk->age() > 1 ? chunk->range().byte_size() : 0;
  }

  // Several workers may add theirs at once.
  void add(const NumaGenCensus& other) {
    Atomic::add(&old, other.old, memory_order_relaxed);
    Atomic::add(&old_chunks, other.old_chunks, memory_order_relaxed);
    Atomic::add(&survivors, other.survivors, memory_order_relaxed);
    Atomic::add(&young_large, other.young_large, memory_order_relaxed);
    Atomic::add(&young_large_chunks, other.young_large_chunks, memory_order_relaxed);
    Atomic::add(&aged_large_chunks, other.aged_large_chunks, memory_order_relaxed);
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCENSUS_HPP
