// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/marking/numaGenGreyObjects.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "memory/padded.inline.hpp"
#include "utilities/spinYield.hpp"
#include "utilities/stack.inline.hpp"

static const size_t MaxEntriesTaken = 256;

// An idle marker may wait for as long as another follows a list, and a safepoint waits for it in turn.
static const uint IdleSleepNanos = 200000;

NumaGenGreyObjects::NumaGenGreyObjects()
  : _nodes(PaddedArray<Node, mtGC>::create_unfreeable(NumaGenNuma::node_count())) {}

bool NumaGenGreyObjects::is_empty() const {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    if (!is_empty(node)) {
      return false;
    }
  }
  return true;
}

void NumaGenGreyObjects::clear() {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _nodes[node].entries.clear(true /* clear_cache */);
    _nodes[node].count = 0;
  }
}

void NumaGenGreyObjects::give(uint node, Entries* from, int count) {
  if (count == 0) {
    return;
  }
  Node& shared = _nodes[node];
  {
    NumaGenLocker locker(&shared.lock);
    for (int i = 0; i < count; i++) {
      shared.entries.push(from->at(i));
    }
    Atomic::store(&shared.count, shared.entries.size());
  }
  from->remove_till(count);
}

bool NumaGenGreyObjects::take(uint node, Entries* to) {
  if (is_empty(node)) {
    return false;
  }
  Node& shared = _nodes[node];
  NumaGenLocker locker(&shared.lock);
  const size_t count = MIN2(MaxEntriesTaken, (shared.entries.size() + 1) / 2);
  for (size_t i = 0; i < count; i++) {
    to->push(shared.entries.pop());
  }
  Atomic::store(&shared.count, shared.entries.size());
  return count != 0;
}

// A marker that gives work away looks here again before it leaves. What the barrier adds later is for the next step.
bool NumaGenGreyObjects::await_work(NumaGenDeadline* deadline) {
  Atomic::inc(&_idle_markers);
  SpinYield spin(SpinYield::default_spin_limit, SpinYield::default_yield_limit, IdleSleepNanos);
  while (deadline->allows_more()) {
    if (!is_empty()) {
      Atomic::dec(&_idle_markers);
      return true;
    }
    if (Atomic::load(&_idle_markers) == _markers) {
      break;
    }
    spin.wait();
  }
  return false;
}
