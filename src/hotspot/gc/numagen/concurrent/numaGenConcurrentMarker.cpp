// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.hpp"
#include "classfile/classLoaderDataGraph.hpp"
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

// The work is weighed before any scan of more words than this, and otherwise once in so many objects.
static const size_t CheckInterval = 1024;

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

inline bool NumaGenConcurrentMarker::may_scan(oop obj, size_t words) {
  // Its thread may freeze or thaw frames at any moment.
  if (obj->is_stackChunk()) {
    _obstacle = "a virtual thread has frozen frames";
  }
  if (++_work->objects % CheckInterval == 0 || words > CheckInterval) {
    NumaGenConcurrentWork afterwards = *_work;
    afterwards.references += words;
    if (afterwards.is_excessive()) {
      _obstacle = NumaGenConcurrentWork::TooMuch;
    }
  }
  return _obstacle == nullptr;
}

// The cards stay dirty, for the next pause. Old chunks change only in pauses.
void NumaGenConcurrentMarker::scan_dirty_cards(const NumaGenChunk* chunk) {
  NumaGenTables::cards().dirty_runs_do(chunk->used(), [&](MemRegion run) {
    const MemRegion fields = run.intersection(chunk->used());
    for (HeapWord* next = NumaGenChunks::first_object_on(chunk, run.start()); next < fields.end();) {
      const oop obj = cast_to_oop(next);
      if (!may_scan(obj, MIN2(obj->size(), fields.word_size()))) {
        return;
      }
      next += obj->oop_iterate_size(this, fields);
    }
  });
}

void NumaGenConcurrentMarker::scan_roots() {
  class ModifiedClassLoaders : public CLDClosure {
    OopClosure* const _closure;

  public:
    explicit ModifiedClassLoaders(OopClosure* closure) : _closure(closure) {}

    void do_cld(ClassLoaderData* cld) override {
      if (cld->has_modified_oops()) {
        cld->oops_do(_closure, ClassLoaderData::_claim_none);
      }
    }
  } class_loaders(this);
  ClassLoaderDataGraph::cld_do(&class_loaders);
  {
    MutexLocker locker(CodeCache_lock, Mutex::_no_safepoint_check_flag);
    NMethodToOopClosure code(this, !NMethodToOopClosure::FixRelocations);
    ScavengableNMethods::nmethods_do(&code);
  }
  OopStorageSetStrongParState<true /* concurrent */, false /* is_const */>().oops_do(this);
  OopStorageSetWeakParState<true /* concurrent */, false /* is_const */>().oops_do(this);

  NumaGenChunks::for_each([&](const NumaGenChunk* chunk) {
    if (_obstacle == nullptr && NumaGenChunks::kind_of(chunk) == NumaGenChunkKind::Old &&
        !NumaGenChunks::has_only_primitives(chunk)) {
      scan_dirty_cards(chunk);
    }
  });
}

bool NumaGenConcurrentMarker::take_grey() {
  return NumaGenConcurrentMarks::take_grey(&_grey);
}

void NumaGenConcurrentMarker::drain() {
  NumaGenPrefetchQueue fetching;
  while (_obstacle == nullptr && (!_grey.is_empty() || !fetching.is_empty() || take_grey())) {
    while (!_grey.is_empty() && !fetching.is_full()) {
      fetching.push(_grey.pop());
    }
    const oop obj = fetching.pop();
    if (may_scan(obj, obj->is_objArray() ? obj->size() : 0)) {
      obj->oop_iterate(this);
    }
  }
}
