// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderDataGraph.hpp"
#include "code/codeCache.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHeapWalk.hpp"
#include "gc/shared/oopStorageSet.inline.hpp"
#include "gc/shared/weakProcessor.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/threads.hpp"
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
  class ThreadRoots : public ThreadClosure {
    NumaGenHeapWalk* const _walk;

  public:
    explicit ThreadRoots(NumaGenHeapWalk* walk) : _walk(walk) {}

    void do_thread(Thread* thread) override {
      ResourceMark rm;
      _walk->_thread = thread;
      thread->oops_do(_walk, nullptr);
      _walk->_thread = nullptr;
    }
  } thread_roots(this);
  CLDToOopClosure class_loaders(this, ClassLoaderData::_claim_none);
  NMethodToOopClosure code(this, !NMethodToOopClosure::FixRelocations);

  Threads::threads_do(&thread_roots);
  ClassLoaderDataGraph::cld_do(&class_loaders);
  CodeCache::nmethods_do(&code);
  OopStorageSet::strong_oops_do(this);
  WeakProcessor::oops_do(this);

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
