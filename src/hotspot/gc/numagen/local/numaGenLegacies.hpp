// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLEGACIES_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLEGACIES_HPP

#include "gc/numagen/local/numaGenLocalPolicy.hpp"
#include "runtime/mutex.hpp"

// What threads that have ended have learned about their local heaps, for the next ones of the same
// pool. Without it, threads that come and go would spend their lives in trials.
class NumaGenLegacies : public CHeapObj<mtGC> {
public:
  using Pool = uint32_t;
  static const Pool NoPool = 0;

private:
  // A pool that loses its slot to another starts afresh.
  struct Slot {
    Pool pool = NoPool;
    NumaGenLocalPolicy::Legacy legacy;
  };
  static const uint SlotCount = 61;

  PlatformMutex _lock; // A thread takes it twice, and only if it allocates megabytes.
  Slot _slots[SlotCount];

public:
  // Threads whose names differ only in their digits count as one pool.
  static Pool pool_of(const char* thread_name);

  void leave(Pool pool, const NumaGenLocalPolicy::Legacy& legacy);
  // That of a new thread, if none has been left.
  NumaGenLocalPolicy::Legacy find(Pool pool);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLEGACIES_HPP
