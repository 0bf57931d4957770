// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenDeadline.inline.hpp"
#include "gc/numagen/base/numaGenPrefetchQueue.inline.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentMarker.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentPolicy.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "gc/numagen/memory/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"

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
  return !NumaGenConcurrentMarks::is_abandoned();
}

inline bool NumaGenConcurrentMarker::may_scan(oop obj) {
  _work->objects++;
  // Its thread may freeze or thaw frames at any moment.
  if (obj->is_stackChunk()) {
    NumaGenConcurrentMarks::abandon("a virtual thread has frozen frames");
  }
  return may_go_on();
}

// The cards stay dirty, for the next pause. Old chunks do not change meanwhile.
void NumaGenConcurrentMarker::scan_dirty_cards() {
  const NumaGenCardTable& cards = NumaGenTables::cards();
  const size_t limit = NumaGenChunks::pools()->limit();
  for (size_t index = cards.next_flagged(0, limit);
       index < limit && _deadline.allows(NumaGenDeadline::ObjectWords) && may_go_on();
       index = cards.next_flagged(index + 1, limit)) {
    NumaGenDirtyCards::runs_do(index, [&](MemRegion fields) {
      NumaGenDirtyCards::objects_do(fields, [&](oop obj) {
        if (!may_scan(obj)) {
          return size_t(0);
        }
        _deadline.scan(obj, fields, this);
        return obj->size();
      });
    });
  }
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
  CLDToOopClosure class_loaders(&roots, ClassLoaderData::_claim_none);
  NMethodToOopClosure code(&roots, !NMethodToOopClosure::FixRelocations);
  NumaGenRoots<true /* is_concurrent */>(NumaGenRootSet::Young, 1 /* workers */)
      .vm_roots_do(&roots, &class_loaders, &code);
  scan_dirty_cards();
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
