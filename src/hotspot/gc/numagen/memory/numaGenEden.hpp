// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDEN_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDEN_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "memory/allStatic.hpp"
#include "memory/padded.hpp"
#include "runtime/atomic.hpp"
#include "runtime/mutex.hpp"

// All memory that mutators have taken since the last pause, for local heaps or
// for public objects. It has a budget, and the next pause comes when that is spent.
class NumaGenEden : AllStatic {
  friend class VMStructs;

public:
  // The budget leaves room for survivors. Overdraft is for who cannot wait for a pause.
  enum class Credit { Budget, Overdraft };

private:
  struct Shared {
    PlatformMutex lock;
    NumaGenChunk* chunk = nullptr; // From which a node's threads carve public objects and TLABs.
    NumaGenChunkList sparse;
  };

  static PaddedEnd<Shared>* _shared;
  static volatile size_t _budget;
  static volatile size_t _used;
  static volatile size_t _sparse;
  static volatile size_t _local_heap_bytes;
  static volatile size_t _dense_from_bytes;

public:
  static void initialize();

  // Starts afresh after a pause, with a budget in chunks.
  static void reset(size_t budget);

  // Brings on the next pause.
  static void end_budget() { Atomic::store(&_budget, size_t(0)); }
  static bool has_budget_ended() { return budget_bytes() == 0; }

  static size_t budget_bytes() { return Atomic::load(&_budget) * NumaGenChunkBytes; }
  static size_t used_chunks() { return Atomic::load(&_used); }
  static size_t used_bytes();

  // What is used outside local heaps and not on offer to them, roughly.
  static size_t global_bytes();

  // Chunks for a large object, or one empty chunk if large_words is zero. Null on failure.
  static NumaGenChunk* take(uint node, size_t large_words, NumaGenChunkKind kind, JavaThread* owner, Credit credit);
  static void give_back(NumaGenChunk* chunk);

  // Chunks in which a concurrent cycle has found little alive are on offer to nurseries for as long as its marks last.
  static void offer_sparse(NumaGenChunk* chunk);
  static NumaGenChunk* take_sparse(uint node, JavaThread* owner);
  static void withdraw_sparse();
  static size_t sparse_bytes() { return Atomic::load(&_sparse) * NumaGenChunkBytes; }

  // Public memory for a TLAB or a small object, or an empty region.
  static MemRegion allocate_shared(uint node, size_t min_words, size_t desired_words, Credit credit);
  static HeapWord* allocate_public(uint node, size_t words, Credit credit);

  // Whether local heaps should put up with more gaps before they hand a chunk over.
  static bool wants_dense_chunks() { return global_bytes() >= Atomic::load(&_dense_from_bytes); }
  static void want_dense_chunks_from(size_t bytes) { Atomic::store(&_dense_from_bytes, bytes); }

  // Visits the chunks that the next public TLABs and small objects come from.
  static void shared_chunks_do(void (*function)(const NumaGenChunk* chunk));

  // Local heaps touch about half their size. Their sizes together may reach the
  // budget, which leaves the other half for what escapes.
  static bool try_reserve_local_heap(size_t bytes);
  static bool could_reserve_local_heap(size_t bytes) {
    return Atomic::load(&_local_heap_bytes) + bytes <= budget_bytes();
  }
  static void unreserve_local_heap(size_t bytes) { Atomic::sub(&_local_heap_bytes, bytes); }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDEN_HPP
