// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/pretenuring/numaGenFreeLists.hpp"
#include "memory/padded.inline.hpp"

PaddedEnd<NumaGenFreeLists::Node>* NumaGenFreeLists::_nodes = nullptr;
size_t NumaGenFreeLists::_min_words = NumaGenFreeRanges::MinWords;

void NumaGenFreeLists::initialize() {
  _nodes = PaddedArray<Node, mtGC>::create_unfreeable(NumaGenNuma::node_count());
}

void NumaGenFreeLists::add(uint node, NumaGenFreeRanges ranges, const Usage& usage) {
  Node& lists = _nodes[node];
  NumaGenLocker locker(&lists.lock);
  lists.usage.add(usage);
  if (!ranges.is_empty()) {
    ranges._first->next_list = lists.first;
    Atomic::store(&lists.first, ranges._first);
  }
}

NumaGenFreeRanges NumaGenFreeLists::take(uint node) {
  Node& lists = _nodes[node];
  NumaGenFreeRanges ranges;
  if (Atomic::load(&lists.first) != nullptr) {
    NumaGenLocker locker(&lists.lock);
    ranges._first = lists.first;
    if (!ranges.is_empty()) {
      Atomic::store(&lists.first, ranges._first->next_list);
    }
  }
  return ranges;
}

NumaGenFreeLists::Usage NumaGenFreeLists::take_usage() {
  Usage sum;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    sum.add(_nodes[node].usage);
    _nodes[node].usage = {};
  }
  return sum;
}

void NumaGenFreeLists::forget() {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _nodes[node].first = nullptr;
  }
}
