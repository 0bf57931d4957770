// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/local/numaGenLegacies.hpp"

NumaGenLegacies::Pool NumaGenLegacies::pool_of(const char* thread_name) {
  Pool hash = 0;
  for (const char* next = thread_name; *next != '\0'; next++) {
    const unsigned char c = static_cast<unsigned char>(*next);
    hash = isdigit(c) != 0 ? hash : 31 * hash + c;
  }
  return hash == NoPool ? hash + 1 : hash;
}

void NumaGenLegacies::leave(Pool pool, const NumaGenLocalPolicy::Legacy& legacy) {
  NumaGenLocker locker(&_lock);
  _slots[pool % SlotCount] = {pool, legacy};
}

NumaGenLocalPolicy::Legacy NumaGenLegacies::find(Pool pool) {
  NumaGenLocker locker(&_lock);
  const Slot& slot = _slots[pool % SlotCount];
  return slot.pool == pool ? slot.legacy : NumaGenLocalPolicy::Legacy();
}
