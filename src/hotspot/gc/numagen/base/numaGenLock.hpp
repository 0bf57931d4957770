// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENLOCK_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENLOCK_HPP

#include "gc/numagen/base/numaGenSharedWrites.hpp"
#include "memory/allocation.hpp"
#include "runtime/mutex.hpp"

// Holds a lock that has no rank and never checks for a safepoint. Publication
// and local collection take such locks under arbitrary VM locks, and cannot stop
// half-way. Nothing that blocks may run while one is held.
class NumaGenLocker : public StackObj {
  PlatformMutex* const _mutex;

public:
  explicit NumaGenLocker(PlatformMutex* mutex) : _mutex(mutex) {
    if (!_mutex->try_lock()) {
      NumaGenSharedWrites::count(NumaGenSharedWrites::LockWaits);
      _mutex->lock();
    }
  }

  ~NumaGenLocker() { _mutex->unlock(); }
  NONCOPYABLE(NumaGenLocker);
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENLOCK_HPP
