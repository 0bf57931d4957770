// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "gc/numagen/base/numaGenDeadline.inline.hpp"
#include "gc/numagen/base/numaGenPrefetchQueue.inline.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentMarker.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentPolicy.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "gc/shared/oopStorageSetParState.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/mutexLocker.hpp"

inline void NumaGenConcurrentMarker::follow(oop obj) {
  _work->references++;
  if (NumaGenConcurrentMarks::try_mark(obj)) {
    _grey.push(obj);
  }
}

void NumaGenConcurrentMarker::visit(oop* p) {
  follow(RawAccess<MO_RELAXED>::oop_load(p));
}

void NumaGenConcurrentMarker::visit(narrowOop* p) {
  follow(RawAccess<MO_RELAXED>::oop_load(p));
}

inline bool NumaGenConcurrentMarker::may_go_on() {
  if (_deadline.has_passed()) {
    NumaGenConcurrentMarks::abandon(NumaGenConcurrentWork::TooMuch);
  }
  return NumaGenConcurrentMarks::obstacle() == nullptr;
}

inline bool NumaGenConcurrentMarker::may_scan(oop obj) {
  _work->objects++;
  // Its thread may freeze or thaw frames at any moment.
  if (obj->is_stackChunk()) {
    NumaGenConcurrentMarks::abandon("a virtual thread has frozen frames");
  }
  return may_go_on();
}

// The cards stay dirty, for the next pause. Old chunks change only in pauses.
void NumaGenConcurrentMarker::scan_dirty_cards(const NumaGenChunk* chunk) {
  NumaGenTables::cards().dirty_runs_do(chunk->used(), [&](MemRegion run) {
    const MemRegion fields = run.intersection(chunk->used());
    for (HeapWord* next = NumaGenChunks::first_object_on(chunk, run.start()); next < fields.end();) {
      const oop obj = cast_to_oop(next);
      if (!may_scan(obj)) {
        return;
      }
      _deadline.scan(obj, fields, this);
      next += obj->size();
    }
  });
}

// HotSpot's tables of roots cannot be left half-way, but skipping an entry takes far less than marking from it.
void NumaGenConcurrentMarker::scan_roots() {
  class Roots : public OopClosure {
    NumaGenConcurrentMarker* const _marker;

  public:
    explicit Roots(NumaGenConcurrentMarker* marker) : _marker(marker) {}

    void do_oop(oop* p) override {
      if (_marker->_deadline.allows(NumaGenDeadline::ObjectWords)) {
        _marker->visit(p);
      }
    }

    void do_oop(narrowOop* p) override { ShouldNotReachHere(); }
  } roots(this);
  class ModifiedClassLoaders : public CLDClosure {
    OopClosure* const _closure;

  public:
    explicit ModifiedClassLoaders(OopClosure* closure) : _closure(closure) {}

    void do_cld(ClassLoaderData* cld) override {
      if (cld->has_modified_oops()) {
        cld->oops_do(_closure, ClassLoaderData::_claim_none);
      }
    }
  } class_loaders(&roots);
  ClassLoaderDataGraph::cld_do(&class_loaders);
  {
    MutexLocker locker(CodeCache_lock, Mutex::_no_safepoint_check_flag);
    NMethodToOopClosure code(&roots, !NMethodToOopClosure::FixRelocations);
    ScavengableNMethods::nmethods_do(&code);
  }
  OopStorageSetStrongParState<true /* concurrent */, false /* is_const */>().oops_do(&roots);
  OopStorageSetWeakParState<true /* concurrent */, false /* is_const */>().oops_do(&roots);

  NumaGenChunks::for_each([&](const NumaGenChunk* chunk) {
    if (may_go_on() && NumaGenChunks::kind_of(chunk) == NumaGenChunkKind::Old &&
        _deadline.allows(NumaGenDeadline::ObjectWords) && !NumaGenChunks::has_only_primitives(chunk)) {
      scan_dirty_cards(chunk);
    }
  });
}

bool NumaGenConcurrentMarker::take_grey() {
  return NumaGenConcurrentMarks::take_grey(&_grey);
}

void NumaGenConcurrentMarker::drain() {
  NumaGenPrefetchQueue fetching;
  while (may_go_on() && (!_grey.is_empty() || !fetching.is_empty() || take_grey())) {
    while (!_grey.is_empty() && !fetching.is_full()) {
      fetching.push(_grey.pop());
    }
    const oop obj = fetching.pop();
    if (may_scan(obj)) {
      _deadline.scan(obj, this);
    }
  }
}
