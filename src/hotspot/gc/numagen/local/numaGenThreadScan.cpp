// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenDeadline.inline.hpp"
#include "gc/numagen/local/numaGenLocalRoots.hpp"
#include "gc/numagen/local/numaGenThreadScan.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"

// An agent can hold handles to private objects of a thread that it has suspended. That thread's scan finds them.
inline void NumaGenThreadScan::follow(oop obj) {
  _references++;
  const HeapWord* const addr = cast_from_oop<HeapWord*>(obj);
  if (!NumaGenTables::is_private(obj)) {
    NumaGenConcurrentMarks::shade(obj);
  } else if (NumaGenChunks::of(obj)->owner() == _thread && !NumaGenTables::marks().is_set(addr)) {
    NumaGenTables::marks().set(addr, 1);
    _private_objects.push(obj);
  }
}

void NumaGenThreadScan::visit(oop* p) {
  follow(RawAccess<>::oop_load(p));
}

void NumaGenThreadScan::visit(narrowOop* p) {
  follow(RawAccess<>::oop_load(p));
}

bool NumaGenThreadScan::run() {
  if (!_deadline.allows_more()) {
    return false;
  }
  ResourceMark rm;
  _frames = NumaGenLocalRoots::oops_do(_thread, this, &_deadline);
  for (int i = 0; i < _private_objects.length() && !_deadline.has_passed(); i++) {
    _deadline.scan(_private_objects.at(i), this);
  }
  for (oopDesc* obj : _private_objects) {
    NumaGenTables::marks().clear_cards(MemRegion(cast_from_oop<HeapWord*>(obj), 1));
  }
  return !_deadline.has_passed();
}
