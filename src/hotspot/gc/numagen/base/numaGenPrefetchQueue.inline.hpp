// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENPREFETCHQUEUE_INLINE_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENPREFETCHQUEUE_INLINE_HPP

#include "oops/oopsHierarchy.hpp"
#include "runtime/prefetch.inline.hpp"
#include "utilities/debug.hpp"

// Delays objects on their way from a mark stack to their scan, so that their cache misses overlap.
class NumaGenPrefetchQueue {
  static const uint Capacity = 16;

  oopDesc* _objects[Capacity];
  uint _pushed = 0;
  uint _popped = 0;

public:
  bool is_empty() const { return _pushed == _popped; }
  bool is_full() const { return _pushed - _popped == Capacity; }

  // The caller has prefetched what it will need.
  void delay(oop obj) {
    assert(!is_full(), "no room");
    _objects[_pushed++ % Capacity] = obj;
  }

  void push(oop obj) {
    Prefetch::read(cast_from_oop<HeapWord*>(obj), 0);
    delay(obj);
  }

  oop pop() {
    assert(!is_empty(), "nothing to pop");
    return _objects[_popped++ % Capacity];
  }
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENPREFETCHQUEUE_INLINE_HPP
