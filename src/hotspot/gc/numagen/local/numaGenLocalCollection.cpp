// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenLocalCollection.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenLocalRoots.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/shared/continuationGCSupport.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/objArrayOop.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/orderAccess.hpp"
#include "runtime/safepointVerifiers.hpp"
#include "utilities/copy.hpp"

NumaGenLocalCollection::NumaGenLocalCollection(NumaGenLocalHeap& heap, NumaGenLocalKind kind)
  : _heap(heap), _kind(kind), _stack(NumaGenThreadData::of(heap._owner)->trace_stack()) {}

inline void NumaGenLocalCollection::scan_later(oop obj) {
  _result.objects++;
  if (!obj->is_typeArray()) {
    // Makes the chunk's derived pointers relative, so that their bases can move.
    ContinuationGCSupport::transform_stack_chunk(obj);
    _stack.push(obj);
  }
}

inline void NumaGenLocalCollection::retain(oop obj) {
  const HeapWord* const addr = cast_from_oop<HeapWord*>(obj);
  if (!NumaGenTables::marks().is_set(addr)) {
    NumaGenTables::marks().set(addr, 1);
    _result.retained_objects += numagen_objects_to_trace(obj->is_objArray() ? objArrayOop(obj)->length() : 0);
    _result.retained_words += obj->size();
    scan_later(obj);
  }
}

inline oop NumaGenLocalCollection::evacuate(oop obj, bool promote) {
  if (obj->is_forwarded()) {
    return obj->forwardee();
  }

  // After one failure nothing more is copied, or a retained object could be copied later.
  const size_t words = obj->size();
  HeapWord* to = nullptr;
  if (!_result.ran_out_of_memory) {
    to = promote ? _heap.allocate_public(words, NumaGenEden::Credit::Overdraft) : _heap.allocate_retained(words);
  }
  if (to == nullptr) {
    _result.ran_out_of_memory = true;
    retain(obj);
    return obj;
  }

  Copy::aligned_disjoint_words(cast_from_oop<HeapWord*>(obj), to, words);
  const oop copy = cast_to_oop(to);
  obj->forward_to(copy);
  if (promote) {
    _result.promoted_words += words;
    _promoted.push(copy);
  } else {
    _result.copied_words += words;
  }
  scan_later(copy);
  return copy;
}

template <typename T>
inline void NumaGenLocalCollection::update(T* p) {
  const oop obj = RawAccess<>::oop_load(p);
  // An agent can hold handles to private objects of a thread that it has suspended.
  if (!NumaGenTables::is_private(obj) || NumaGenChunks::of(obj)->owner() != _heap._owner) {
    return;
  }
  const NumaGenChunkKind kind = NumaGenChunks::kind_of(obj);
  if (kind == NumaGenChunkKind::Retained) {
    retain(obj);
  } else {
    RawAccess<IS_NOT_NULL>::oop_store(p, evacuate(obj, kind == NumaGenChunkKind::Promoting));
  }
}

void NumaGenLocalCollection::visit(oop* p) {
  update(p);
}

void NumaGenLocalCollection::visit(narrowOop* p) {
  update(p);
}

void NumaGenLocalCollection::condemn_retained() {
  _heap._retained.drain([&](NumaGenChunk* chunk) {
    NumaGenChunks::relabel(chunk,
                           _kind == NumaGenLocalKind::Major ? NumaGenChunkKind::Promoting : NumaGenChunkKind::Nursery);
    _condemned.push(chunk);
  });
}

void NumaGenLocalCollection::trace() {
  _result.frames = NumaGenLocalRoots::oops_do(_heap._owner, this);
  while (!_stack.is_empty()) {
    _stack.pop()->oop_iterate(this);
  }
  _stack.trim();
}

static bool is_marked(const NumaGenChunk* large) {
  return NumaGenTables::marks().is_set(large->bottom());
}

// Restores the invariant. It has to wait until the trace has updated every reference.
void NumaGenLocalCollection::publish_from_promoted() {
  NumaGenPublisher publisher({NumaGenStoreSite::Kind::Promotion});
  for (oopDesc* obj : _promoted) {
    publisher.add_referents_of(obj);
  }
  _heap._large.for_each([&](const NumaGenChunk* chunk) {
    if (is_marked(chunk) && chunk->age() > 0) {
      publisher.add(cast_to_oop(chunk->bottom()));
    }
  });
  // The barrier lets the thread share a promoted object. Whoever finds one must see the finished copy.
  OrderAccess::storestore();
}

void NumaGenLocalCollection::sweep_large() {
  _heap.release_spare_large();
  _heap._large.drain([&](NumaGenChunk* chunk) {
    const bool is_live = is_marked(chunk);
    NumaGenTables::marks().clear_cards(MemRegion(chunk->bottom(), 1));
    if (NumaGenTables::is_public(cast_to_oop(chunk->bottom()))) {
      NumaGenChunks::hand_over(chunk);
    } else if (is_live) {
      chunk->increment_age();
      _heap._large.push(chunk);
    } else if (chunk->node() == _heap._nursery.node()) {
      _heap._spare_large.push(chunk);
    } else {
      NumaGenEden::release(chunk);
    }
  });
}

void NumaGenLocalCollection::recycle_chunks(size_t max_chunks) {
  if (_result.retained_objects > 0) {
    _heap._retained.for_each([](const NumaGenChunk* chunk) { NumaGenTables::marks().clear_cards(chunk->used()); });
  }
  _condemned.drain([&](NumaGenChunk* chunk) { _heap._nursery.recycle(chunk); });
  _heap._nursery.recycle_used(max_chunks);
}

// Every reference is valid, but live objects remain in chunks that were to be emptied.
void NumaGenLocalCollection::give_up() {
  publish_from_promoted();
  _condemned.drain([&](NumaGenChunk* chunk) { _heap._retained.push(chunk); });
  const auto clear_marks = [](const NumaGenChunk* chunk) { NumaGenTables::marks().clear_cards(chunk->range()); };
  _heap._nursery.used().for_each(clear_marks);
  _heap._retained.for_each(clear_marks);
  _heap._large.for_each(clear_marks);
  _heap.make_parsable();
  _heap.surrender();
}

// After the trace. Null if the object has died.
static oop survivor_of(oop obj) {
  if (NumaGenTables::is_public(obj) || NumaGenTables::marks().is_set(cast_from_oop<HeapWord*>(obj))) {
    return obj;
  }
  return obj->is_forwarded() ? obj->forwardee() : oop(nullptr);
}

NumaGenLocalCollection::Result NumaGenLocalCollection::run(size_t max_chunks, NumaGenSiteSamples* samples) {
  assert(_heap._owner->tlab().end() == nullptr, "the TLAB must be retired");
  NoSafepointVerifier no_safepoint;

  if (_kind != NumaGenLocalKind::Minor) {
    condemn_retained();
  }
  trace();
  samples->follow(survivor_of);
  if (_result.ran_out_of_memory) {
    give_up();
    return _result;
  }
  if (_kind == NumaGenLocalKind::Major) {
    publish_from_promoted();
  }
  sweep_large();
  recycle_chunks(max_chunks);
  return _result;
}
