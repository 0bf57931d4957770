// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/inspection/numaGenReachableObjects.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/bitMap.inline.hpp"
#include "utilities/stack.inline.hpp"

NumaGenReachableObjects::NumaGenReachableObjects()
  : _visited(NumaGenChunks::pools()->limit() * NumaGenChunkWords, mtGC) {}

void NumaGenReachableObjects::visit(oop* p) {
  follow(p, RawAccess<>::oop_load(p));
}

void NumaGenReachableObjects::visit(narrowOop* p) {
  follow(p, RawAccess<>::oop_load(p));
}

void NumaGenReachableObjects::follow(const void* slot, oop obj) {
  if (obj == nullptr || CompressedOops::is_base(cast_from_oop<void*>(obj))) {
    return;
  }
  do_reference(slot, obj);
  const size_t bit = pointer_delta(cast_from_oop<HeapWord*>(obj), NumaGenChunks::bottom_of(0));
  if (!_visited.at(bit)) {
    _visited.set_bit(bit);
    _pending.push(obj);
  }
}

void NumaGenReachableObjects::walk() {
  CLDToOopClosure class_loaders(this, ClassLoaderData::_claim_none);
  NMethodToOopClosure code(this, !NMethodToOopClosure::FixRelocations);
  NumaGenRoots roots(NumaGenRootSet::All, 1 /* workers */);
  roots.threads_do([&](Thread* thread) {
    _thread = thread;
    thread->oops_do(this, nullptr);
  });
  _thread = nullptr;
  roots.vm_roots_do(this, &class_loaders, &code);

  drain();
}

void NumaGenReachableObjects::walk_from(oop obj) {
  follow(nullptr, obj);
  drain();
}

void NumaGenReachableObjects::drain() {
  while (!_pending.is_empty()) {
    _holder = _pending.pop();
    do_object(_holder);
    _holder->oop_iterate(this);
  }
  _holder = nullptr;
}
