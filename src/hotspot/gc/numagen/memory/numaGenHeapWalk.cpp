// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHeapWalk.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/bitMap.inline.hpp"
#include "utilities/stack.inline.hpp"

NumaGenHeapWalk::NumaGenHeapWalk() : _visited(NumaGenChunks::pools()->limit() * NumaGenChunkWords, mtGC) {}

void NumaGenHeapWalk::visit(oop* p) {
  follow(p, RawAccess<>::oop_load(p));
}

void NumaGenHeapWalk::visit(narrowOop* p) {
  follow(p, RawAccess<>::oop_load(p));
}

void NumaGenHeapWalk::follow(const void* slot, oop obj) {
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

void NumaGenHeapWalk::walk() {
  CLDToOopClosure class_loaders(this, ClassLoaderData::_claim_none);
  NMethodToOopClosure code(this, !NMethodToOopClosure::FixRelocations);
  NumaGenRoots roots(NumaGenRootSet::All, 1 /* workers */);
  roots.threads_do([&](Thread* thread) {
    _thread = thread;
    thread->oops_do(this, nullptr);
  });
  _thread = nullptr;
  roots.vm_roots_do(this, &class_loaders, &code);

  while (!_pending.is_empty()) {
    _holder = _pending.pop();
    do_object(_holder);
    _holder->oop_iterate(this);
  }
  _holder = nullptr;
}

void NumaGenHeapWalk::objects_do(ObjectClosure* closure) {
  class Walk : public NumaGenHeapWalk {
    ObjectClosure* const _closure;

    void do_object(oop obj) override { _closure->do_object(obj); }

  public:
    explicit Walk(ObjectClosure* closure) : _closure(closure) {}
  };
  Walk(closure).walk();
}
