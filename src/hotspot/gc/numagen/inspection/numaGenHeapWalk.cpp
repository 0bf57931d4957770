// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/vmClasses.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/inspection/numaGenHeapWalk.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenHoles.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"
#include "gc/numagen/memory/numaGenPrivateTrace.inline.hpp"
#include "logging/log.hpp"
#include "memory/universe.hpp"
#include "runtime/handles.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/safepoint.hpp"
#include "runtime/threadSMR.inline.hpp"
#include "utilities/spinYield.hpp"

#include <initializer_list>

static const size_t WalkedChunksPerClaim = 8;

NumaGenHeapWalk::NumaGenHeapWalk() : _chunks(WalkedChunksPerClaim) {
  assert_at_safepoint();
  for (uint i = 0; i < _threads.length(); i++) {
    const Handle array = NumaGenThreadData::of(_threads.thread_at(i))->unfinished_array();
    if (array.not_null()) {
      _unfinished_arrays.append(array());
    }
  }
}

NumaGenHeapWalk::~NumaGenHeapWalk() {
  for (const NumaGenChunkKind kind : {NumaGenChunkKind::Nursery, NumaGenChunkKind::Retained}) {
    NumaGenChunks::indices_do(kind, [](size_t index) {
      NumaGenTables::marks().clear_cards(MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunkWords));
    });
  }
}

// No object is listed before this has ended: tagging one publishes it, which would hide its referents from the trace.
void NumaGenHeapWalk::mark_private_objects() {
  for (uint i = Atomic::fetch_then_add(&_claimed_threads, 1U); i < _threads.length();
       i = Atomic::fetch_then_add(&_claimed_threads, 1U)) {
    if (NumaGenThreadData::of(_threads.thread_at(i))->is_local()) {
      numagen_trace_private(_threads.thread_at(i),
                            [](oop obj) { return NumaGenTables::marks().try_set(cast_from_oop<HeapWord*>(obj), 1); });
    }
    Atomic::inc(&_traced_threads);
  }
  for (SpinYield spin; Atomic::load_acquire(&_traced_threads) < _threads.length(); spin.wait()) {
  }
}

bool NumaGenHeapWalk::is_filler(oop obj) {
  return obj->klass() == Universe::fillerArrayKlass() || obj->klass() == vmClasses::FillerObject_klass();
}

// Passes on the objects that a tool may get hold of. A filler is none, since objects may be born in its place.
class NumaGenListingFilter : public ObjectClosure {
  ObjectClosure* const _closure;
  const GrowableArrayView<oopDesc*>& _unfinished_arrays;

public:
  NumaGenListingFilter(ObjectClosure* closure, const GrowableArrayView<oopDesc*>& unfinished_arrays)
    : _closure(closure), _unfinished_arrays(unfinished_arrays) {}

  void do_object(oop obj) override {
    if (!NumaGenHeapWalk::is_filler(obj) && !(obj->size() > NumaGenMaxSmallWords && _unfinished_arrays.contains(obj))) {
      _closure->do_object(obj);
    }
  }
};

// Returns its end.
static HeapWord* list_object(HeapWord* start, ObjectClosure* closure) {
  const oop obj = cast_to_oop(start);
  HeapWord* const end = start + obj->size();
  closure->do_object(obj);
  return end;
}

// An object's first word is set, and any of its others may be.
static void list_set_objects(const NumaGenBitmap& bits, HeapWord* from, HeapWord* limit, ObjectClosure* closure) {
  for (HeapWord* next = bits.next_set(from, limit); next < limit;) {
    next = bits.next_set(list_object(next, closure), limit);
  }
}

static void list_adjacent_objects(HeapWord* from, const HeapWord* limit, ObjectClosure* closure) {
  for (HeapWord* next = from; next < limit;) {
    HeapWord* const hole_end = NumaGenHoles::end_of(next);
    next = hole_end != nullptr ? hole_end : list_object(next, closure);
  }
}

static void list_local_objects(MemRegion cards, ObjectClosure* closure) {
  uint64_t words[NumaGenChunkWords / NumaGenCardWords];
  for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
    const HeapWord* const card = cards.start() + i * NumaGenCardWords;
    words[i] = NumaGenTables::public_map().public_words_of_card(card) | NumaGenTables::marks().bits_of_card(card);
  }
  NumaGenBitmap public_or_alive;
  public_or_alive.initialize(cards.start(), words);
  list_set_objects(public_or_alive, cards.start(), cards.end(), closure);
}

// An object belongs to the chunk in which it starts.
static void list_chunk(size_t index, ObjectClosure* closure) {
  const NumaGenChunk* const chunk = NumaGenChunks::at(index);
  const MemRegion cards(chunk->bottom(), NumaGenChunkWords);
  if (chunk->owner() != nullptr) {
    list_local_objects(cards, closure);
  } else if (chunk->is_kept()) {
    list_set_objects(NumaGenKeptChunks::objects(), cards.start(), cards.end(), closure);
  } else {
    HeapWord* const entrant = chunk->entrant();
    HeapWord* const first = entrant == nullptr ? chunk->bottom() : entrant + cast_to_oop(entrant)->size();
    if (NumaGenOldMarks::is_unscrubbed(index)) {
      list_set_objects(NumaGenTables::marks(), first, cards.end(), closure);
    } else {
      list_adjacent_objects(first, chunk->top(), closure);
    }
  }
}

static size_t next_with_objects(size_t from, size_t limit) {
  while (from < limit && NumaGenChunks::kind_at(from) <= NumaGenChunkKind::LargeTail) {
    from++;
  }
  return from;
}

void NumaGenHeapWalk::object_iterate(ObjectClosure* closure, uint worker_id) {
  mark_private_objects();
  NumaGenListingFilter filter(closure, _unfinished_arrays);
  size_t chunks = 0;
  _chunks.claim_all(NumaGenNuma::current_node(), next_with_objects, [&](size_t index) {
    list_chunk(index, &filter);
    chunks++;
  });
  log_trace(gc, task)("Worker %u walked %zu chunks", worker_id, chunks);
}
