// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENNODEWORK_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENNODEWORK_HPP

#include "gc/numagen/numa/numaGenNuma.hpp"
#include "runtime/atomic.hpp"
#include "utilities/growableArray.hpp"

// Items of work, each of which lies on a node. A worker does its own node's
// first, and then helps the nearest ones.
template <typename T>
class NumaGenNodeWork : public StackObj {
  struct List : public CHeapObj<mtGC> {
    GrowableArrayCHeap<T, mtGC> items;
    volatile int claimed = 0;
    DEFINE_PAD_MINUS_SIZE(0, DEFAULT_PADDING_SIZE, 0);
  };

  List* const _lists = new List[NumaGenNuma::node_count()];

public:
  NumaGenNodeWork() = default;
  ~NumaGenNodeWork() { delete[] _lists; }
  NONCOPYABLE(NumaGenNodeWork);

  void add(uint node, const T& item) { _lists[node].items.append(item); }

  // Calls function(const T&) until all items are claimed, by this worker or by others.
  template <typename Function>
  void claim_all(uint worker_node, Function function) {
    for (uint rank = 0; rank < NumaGenNuma::node_count(); rank++) {
      List& list = _lists[NumaGenNuma::topology().nearest(worker_node, rank)];
      for (int i = Atomic::fetch_then_add(&list.claimed, 1); i < list.items.length();
           i = Atomic::fetch_then_add(&list.claimed, 1)) {
        function(list.items.at(i));
      }
    }
  }

  void reset_claims() {
    for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
      _lists[node].claimed = 0;
    }
  }
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENNODEWORK_HPP
