// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDMAP_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDMAP_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "memory/memRegion.hpp"
#include "utilities/align.hpp"

// A side table with one entry for each card of the heap.
template <typename T>
class NumaGenCardMap {
  uintptr_t _biased_base = 0;

public:
  void initialize(const HeapWord* heap_start, void* storage) {
    _biased_base = uintptr_t(storage) - (uintptr_t(heap_start) >> NumaGenCardShift) * sizeof(T);
  }

  const void* biased_base() const { return reinterpret_cast<const void*>(_biased_base); }

  T* entry(const void* addr) const {
    return reinterpret_cast<T*>(_biased_base + (uintptr_t(addr) >> NumaGenCardShift) * sizeof(T));
  }

  HeapWord* card_of(const T* entry) const {
    return reinterpret_cast<HeapWord*>(((uintptr_t(entry) - _biased_base) / sizeof(T)) << NumaGenCardShift);
  }

  // Sets every byte of the entries of all cards that [start, end) touches.
  void fill(const void* start, const void* end, uint8_t byte) {
    assert(start < end, "empty range");
    T* const first = entry(start);
    memset(first, byte, (entry(static_cast<const char*>(end) - 1) - first + 1) * sizeof(T));
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCARDMAP_HPP
