// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCURRENTCHUNK_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCURRENTCHUNK_HPP

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenChunk.hpp"
#include "runtime/atomic.hpp"
#include "runtime/mutex.hpp"

// The chunk from which a node's threads carve memory. They take a lock only to replace it.
class NumaGenCurrentChunk {
  PlatformMutex _lock;
  NumaGenChunk* volatile _chunk = nullptr;

public:
  // Null if there is none.
  NumaGenChunk* get() const { return Atomic::load_acquire(&_chunk); }

  // At a safepoint.
  void forget() { _chunk = nullptr; }

  // When there is no room for the minimum, one thread calls take_next(). If that gives null, the result is empty.
  // A chunk that has just been replaced is still there: freeing it takes a pause, which waits for us.
  template <typename Function>
  MemRegion carve(size_t min_words, size_t desired_words, Function take_next) {
    assert(min_words <= desired_words && min_words <= NumaGenChunkWords, "invalid request");
    while (true) {
      NumaGenChunk* const chunk = get();
      const MemRegion result = chunk == nullptr ? MemRegion() : chunk->par_allocate(min_words, desired_words);
      if (!result.is_empty()) {
        return result;
      }
      NumaGenLocker locker(&_lock);
      if (_chunk == chunk) {
        NumaGenChunk* const next = take_next();
        if (next == nullptr) {
          return MemRegion();
        }
        Atomic::release_store(&_chunk, next);
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCURRENTCHUNK_HPP
