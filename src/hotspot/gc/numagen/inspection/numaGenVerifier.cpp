// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/vmClasses.hpp"
#include "code/codeCache.hpp"
#include "gc/numagen/inspection/numaGenHeapWalk.hpp"
#include "gc/numagen/inspection/numaGenReachableObjects.hpp"
#include "gc/numagen/inspection/numaGenVerifier.hpp"
#include "gc/numagen/marking/numaGenCodeSieve.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/remset/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/shared/gcVMOperations.hpp"
#include "memory/resourceArea.hpp"
#include "memory/universe.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/javaThread.inline.hpp"
#include "runtime/os.hpp"
#include "runtime/vmThread.hpp"
#include "utilities/stack.inline.hpp"

volatile jlong NumaGenVerifier::_next_due_nanos = 0;
jlong NumaGenVerifier::_next_listing_nanos = 0;

static bool lies_in_its_chunks(oop obj) {
  const HeapWord* const start = cast_from_oop<HeapWord*>(obj);
  const HeapWord* const last = start + obj->size() - 1;
  for (const HeapWord* next = NumaGenChunks::of(obj)->end(); next <= last; next += NumaGenChunkWords) {
    const size_t index = NumaGenChunks::index_of(next);
    const bool is_old =
        NumaGenChunks::kind_at(index) == NumaGenChunkKind::Old ||
        (NumaGenChunks::kind_at(index) == NumaGenChunkKind::Young && NumaGenChunks::at(index)->was_old());
    if (!is_old || NumaGenChunks::at(index)->entrant() != start) {
      return false;
    }
  }
  return true;
}

static bool is_remembered(const void* field) {
  const size_t index = NumaGenChunks::index_of(field);
  return NumaGenTables::cards().covers(field) && NumaGenDirtyCards::scanned_part(index).contains(field);
}

class NumaGenVerifyingWalk : public NumaGenReachableObjects {
  size_t _objects = 0;

  const char* source() const {
    if (holder() != nullptr) {
      return holder()->klass()->external_name();
    }
    return thread() != nullptr ? thread()->name() : "a VM root";
  }

  bool may_refer_to_private(JavaThread* owner) const {
    if (holder() != nullptr) {
      return !NumaGenTables::is_public(holder()) && NumaGenChunks::of(holder())->owner() == owner;
    }
    // VM operations and agents keep handles to the objects of a thread that they have stopped.
    return thread() != nullptr && (thread() == owner || !thread()->is_Java_thread() || owner->is_obj_deopt_suspend());
  }

  void do_reference(const void* slot, oop target) override {
    const HeapWord* const addr = cast_from_oop<HeapWord*>(target);
    const size_t index = NumaGenChunks::index_of(addr);
    numagen_verify(index < NumaGenChunks::count() && NumaGenChunks::kind_at(index) > NumaGenChunkKind::LargeTail,
                   "%s at " PTR_FORMAT " refers to " PTR_FORMAT ", which is in no chunk in use", source(), p2i(slot),
                   p2i(addr));

    if (!NumaGenTables::is_public(target) && slot != nullptr) {
      JavaThread* const owner = NumaGenChunks::of(target)->owner();
      numagen_verify(owner != nullptr, "private object " PTR_FORMAT " is in the global heap", p2i(addr));
      numagen_verify(may_refer_to_private(owner), "%s at " PTR_FORMAT " refers to private object " PTR_FORMAT " of %s",
                     source(), p2i(slot), p2i(addr), owner->name());
    }

    numagen_verify(oopDesc::is_oop(target) && !target->is_forwarded() && !NumaGenHeapWalk::is_filler(target),
                   "%s at " PTR_FORMAT " refers to " PTR_FORMAT ", which is no object", source(), p2i(slot), p2i(addr));

    if (holder() != nullptr && NumaGenChunks::is_old(holder()) && !NumaGenChunks::is_old(target)) {
      numagen_verify(is_remembered(slot), "old %s refers to young " PTR_FORMAT " from a clean card at " PTR_FORMAT,
                     source(), p2i(addr), p2i(slot));
    }
  }

  void do_object(oop obj) override {
    _objects++;
    const NumaGenPublicMap& map = NumaGenTables::public_map();
    const HeapWord* const start = cast_from_oop<HeapWord*>(obj);
    const HeapWord* const end = start + obj->size();
    const bool is_public = map.is_public(start);
    numagen_verify(lies_in_its_chunks(obj), "%s at " PTR_FORMAT " overruns its chunk", source(), p2i(start));
    numagen_verify(is_public || !obj->mark().has_monitor(), "private %s at " PTR_FORMAT " has a monitor", source(),
                   p2i(start));

    // A global chunk is checked as a whole.
    if (NumaGenChunks::of(obj)->owner() != nullptr) {
      for (const HeapWord* word = start; word < end; word++) {
        numagen_verify(map.is_public(word) == is_public, "%s at " PTR_FORMAT " is partly public", source(), p2i(start));
      }
    }
  }

public:
  size_t objects() const { return _objects; }
};

// Tools read dead objects too, and can revive them. So each listed object counts as a root, and the two walks agree.
static void verify_listing(NumaGenVerifyingWalk* walk) {
  class Lister : public ObjectClosure {
    NumaGenVerifyingWalk* const _walk;
    size_t _objects = 0;

  public:
    explicit Lister(NumaGenVerifyingWalk* walk) : _walk(walk) {}
    size_t objects() const { return _objects; }
    void do_object(oop obj) override {
      _objects++;
      _walk->walk_from(obj);
    }
  } lister(walk);

  NumaGenHeapWalk listing;
  listing.object_iterate(&lister, 0 /* worker_id */);
  const size_t finished = walk->objects() - listing.unfinished_arrays();
  numagen_verify(lister.objects() == finished, "a heap walk lists %zu objects, but should list %zu", lister.objects(),
                 finished);
}

static void verify_cards(const NumaGenChunk* chunk) {
  const NumaGenPublicMap& map = NumaGenTables::public_map();
  const bool is_old = NumaGenChunks::kind_of(chunk) == NumaGenChunkKind::Old;
  for (HeapWord* card = chunk->bottom(); card < chunk->end(); card += NumaGenCardWords) {
    const uint64_t bits = map.public_words_of_card(card);
    numagen_verify(chunk->owner() != nullptr || bits == ~uint64_t(0), "global card " PTR_FORMAT " is not public",
                   p2i(card));
    numagen_verify(map.card_has_public(card) == (bits != 0), "filter and bitmap differ at " PTR_FORMAT, p2i(card));
    numagen_verify(is_old || NumaGenTables::cards().is_dirty(card), "young card " PTR_FORMAT " is clean", p2i(card));
  }
  numagen_verify((is_old && (NumaGenCycle::uses_marks() || NumaGenRememberedSets::is_in_use())) ||
                     NumaGenTables::marks().next_set(chunk->bottom(), chunk->end()) == chunk->end(),
                 "chunk " PTR_FORMAT " has stale marks", p2i(chunk->bottom()));
}

static void verify_object_starts(const NumaGenChunk* chunk) {
  HeapWord* start = chunk->entrant() != nullptr ? chunk->entrant() : chunk->bottom();
  while (start < chunk->top()) {
    numagen_verify(oopDesc::is_oop(cast_to_oop(start)), "old chunk is not parsable at " PTR_FORMAT, p2i(start));
    HeapWord* const end = MIN2(start + cast_to_oop(start)->size(), chunk->end());
    for (HeapWord* card = MAX2(align_up(start, NumaGenCardBytes), chunk->bottom()); card < end;
         card += NumaGenCardWords) {
      numagen_verify(NumaGenChunks::first_object_on(card) == start, "wrong object start for card " PTR_FORMAT,
                     p2i(card));
    }
    start = end;
  }
  numagen_verify(start == chunk->top(), "old chunk " PTR_FORMAT " does not end at its top", p2i(chunk->bottom()));
}

void NumaGenVerifier::verify_at_safepoint(bool can_be_walked) {
  ResourceMark rm;
  const jlong start = os::javaTimeNanos();
  Universe::heap()->ensure_parsability(false /* retire_tlabs */);

  size_t used = 0;
  NumaGenChunks::for_each([&](const NumaGenChunk* chunk) {
    used += chunk->span();
    verify_cards(chunk);
    if (NumaGenChunks::kind_of(chunk) == NumaGenChunkKind::Old && !chunk->is_large() &&
        !NumaGenOldMarks::is_unscrubbed(NumaGenChunks::index_of(chunk->bottom()))) {
      verify_object_starts(chunk);
    }
  });
  numagen_verify(used == NumaGenChunks::used(), "%zu chunks are in use, but %zu are counted", used,
                 NumaGenChunks::used());
  NumaGenVerifyingWalk walk;
  walk.walk();

  // An eden's dead objects can take far longer than all the rest, so they get a tenth of the time at most.
  const jlong listing_start = os::javaTimeNanos();
  if (can_be_walked && listing_start >= _next_listing_nanos) {
    verify_listing(&walk);
    _next_listing_nanos = listing_start + 10 * (os::javaTimeNanos() - listing_start);
  }

  const jlong end = os::javaTimeNanos();
  Atomic::store(&_next_due_nanos, end + 4 * (end - start));
}

void NumaGenVerifier::verify_if_due() {
  class VM_NumaGenVerify : public VM_Verify {
    void doit() override { verify_at_safepoint(); }
  };

  const jlong due = Atomic::load(&_next_due_nanos);
  if (os::javaTimeNanos() >= due && Atomic::cmpxchg(&_next_due_nanos, due, max_jlong) == due) {
    VM_NumaGenVerify op;
    VMThread::execute(&op);
  }
}

void NumaGenVerifier::verify_old_marks() {
  class Walk : public NumaGenReachableObjects {
    void do_reference(const void* slot, oop target) override {
      numagen_verify(NumaGenOldMarks::is_alive(target),
                     "marking has missed " PTR_FORMAT ", to which %s refers at " PTR_FORMAT, p2i(target),
                     holder() != nullptr ? holder()->klass()->external_name() : "a root", p2i(slot));
    }

    void do_object(oop obj) override {}
  };

  ResourceMark rm;
  Walk().walk();
  for (NMethodIterator code(NMethodIterator::all); code.next();) {
    numagen_verify(!NumaGenCodeSieve::has_constant(code.method(), NumaGenOldMarks::is_dead),
                   "the code at " PTR_FORMAT " has kept a dead constant", p2i(code.method()));
  }
}
