// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENGREYOBJECTS_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENGREYOBJECTS_HPP

#include "gc/numagen/base/numaGenDeadline.hpp"
#include "memory/allocation.hpp"
#include "memory/padded.hpp"
#include "runtime/atomic.hpp"
#include "runtime/mutex.hpp"
#include "utilities/growableArray.hpp"
#include "utilities/stack.hpp"

// The old objects that have been marked but not yet scanned, and that no marker holds, by node.
// Markers come and go, and leave all their work here, so a pause can take it over or drop it.
class NumaGenGreyObjects : public CHeapObj<mtGC> {
public:
  // An object's start. With low bits set, it is the card from which a long array is still to be scanned.
  using Entry = uintptr_t;
  using Entries = GrowableArrayCHeap<Entry, mtGC>;

private:
  struct Node {
    PlatformMutex lock;
    Stack<Entry, mtGC> entries;
    volatile size_t count = 0; // For readers without the lock.
  };

  PaddedEnd<Node>* const _nodes;
  uint _markers = 0;
  volatile uint _idle_markers = 0;

public:
  NumaGenGreyObjects();

  bool is_empty(uint node) const { return Atomic::load(&_nodes[node].count) == 0; }
  bool is_empty() const;
  void clear();

  // Takes the first so many of the entries.
  void give(uint node, Entries* from, int count);
  bool take(uint node, Entries* to);

  // Before so many markers start to work together.
  void expect_markers(uint count) {
    _markers = count;
    _idle_markers = 0;
  }
  bool has_idle_markers() const { return Atomic::load(&_idle_markers) != 0; }

  // For one of them that has run out of work. False if all have, or the deadline has passed.
  bool await_work(NumaGenDeadline* deadline);
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENGREYOBJECTS_HPP
