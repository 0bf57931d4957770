// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/javaClasses.inline.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarker.inline.hpp"
#include "gc/numagen/memory/numaGenBirths.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/tracing/numaGenStringDedup.inline.hpp"
#include "gc/numagen/tracing/numaGenTracer.inline.hpp"
#include "gc/numagen/young/numaGenEvacuator.inline.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/continuationGCSupport.inline.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/partialArraySplitter.inline.hpp"
#include "gc/shared/taskqueue.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/universe.hpp"
#include "oops/access.inline.hpp"
#include "oops/instanceKlass.inline.hpp"
#include "oops/objArrayOop.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/prefetch.inline.hpp"
#include "utilities/copy.hpp"
#include "utilities/spinYield.hpp"
#include "utilities/stack.inline.hpp"

NumaGenEvacuator::NumaGenEvacuator(NumaGenWorkers* workers, uint worker_id, NumaGenEvacuationPlan* plan,
                                   NumaGenOldBuffer* old_buffers)
  : NumaGenTracer(workers, worker_id),
    _plan(plan),
    _tenuring_threshold(plan->tenuring_threshold),
    _tenures_early(plan->tenures_early),
    _discoverer(plan->discoverer),
    _scan(this, &_discoverer),
    _update_field(this),
    _update_root(this),
    _shade_root(this),
    _old_marker(plan->grey == nullptr ? nullptr : new NumaGenOldMarker(plan->grey, plan->old_discoverer)),
    _remembers(NumaGenRememberedSets::is_in_use()),
    _survivor_chunks(NEW_C_HEAP_ARRAY(NumaGenChunk*, NumaGenNuma::node_count(), mtGC)),
    _old_buffers(old_buffers),
    _ages(false /* global */),
    _now(NumaGenBirths::now()) {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _survivor_chunks[node] = nullptr;
  }
}

NumaGenEvacuator::~NumaGenEvacuator() {
  FREE_C_HEAP_ARRAY(NumaGenChunk*, _survivor_chunks);
  delete _old_marker;
}

bool NumaGenEvacuator::Discoverer::discover_reference(oop reference, ReferenceType type) {
  if (!NumaGenChunks::is_old(reference)) {
    return _young->discover_reference(reference, type);
  }
  const oop referent = java_lang_ref_Reference::unknown_referent_no_keepalive(reference);
  if (!NumaGenChunks::is_old(referent) && NumaGenChunks::of(referent)->is_large()) {
    NumaGenChunks::of(referent)->count_as_popular();
  }
  return false;
}

static bool is_condemned(oop obj) {
  return obj != nullptr && NumaGenChunks::kind_of(obj) == NumaGenChunkKind::Young;
}

template <typename T>
ALWAYSINLINE void NumaGenEvacuator::push(T* p) {
  if (look_at(p, _remembers) != nullptr) {
    push_task(ScannerTask(p));
  }
}

template <NumaGenEvacuator::Slot slot, typename T>
inline void NumaGenEvacuator::update(T* p) {
  oop obj = RawAccess<>::oop_load(p);
  if (is_condemned(obj)) {
    obj = evacuate(obj);
    RawAccess<IS_NOT_NULL>::oop_store(p, obj);
  }
  // The holder's generation does not matter: a young card is dirty already.
  if (slot == Slot::Field && obj != nullptr && !NumaGenChunks::is_old(obj)) {
    NumaGenTables::cards().dirty(p);
  } else if (slot == Slot::ShadedRoot) {
    _old_marker->closure()->do_oop(p);
  }
}

template <NumaGenEvacuator::Slot slot>
void NumaGenEvacuator::UpdateClosure<slot>::do_oop(oop* p) {
  _evacuator->update<slot>(p);
}

template <NumaGenEvacuator::Slot slot>
void NumaGenEvacuator::UpdateClosure<slot>::do_oop(narrowOop* p) {
  _evacuator->update<slot>(p);
}

// No marker will scan a survivor, or an object that is marked as it is tenured.
inline bool NumaGenEvacuator::must_shade_referents_of(oop obj) const {
  return _old_marker != nullptr && (NumaGenCycle::marks_tenured() || !NumaGenChunks::is_old(obj));
}

// A new table is empty, and is read much faster forwards.
template <typename T>
inline void NumaGenEvacuator::push_elements(T* first, T* end) {
  while (first < end && CompressedOops::is_null(*first)) {
    first++;
  }
  while (end > first) {
    push(--end);
  }
}

ATTRIBUTE_FLATTEN
void NumaGenEvacuator::scan_slice(objArrayOop array, size_t start, size_t end) {
  if (must_shade_referents_of(array)) {
    _old_marker->shade_elements(array, start, end);
  }
  if (UseCompressedOops) {
    narrowOop* const elements = reinterpret_cast<narrowOop*>(array->base());
    push_elements(elements + start, elements + end);
  } else {
    oop* const elements = reinterpret_cast<oop*>(array->base());
    push_elements(elements + start, elements + end);
  }
}

inline void NumaGenEvacuator::scan(oop obj, Klass* klass) {
  if (!klass->is_other_instance_klass()) {
    scan_special(obj, klass);
    return;
  }
  if (must_shade_referents_of(obj)) {
    obj->oop_iterate(_old_marker->closure());
  }
  if (UseCompressedOops) {
    InstanceKlass::cast(klass)->oop_oop_iterate_reverse<narrowOop>(obj, &_scan);
  } else {
    InstanceKlass::cast(klass)->oop_oop_iterate_reverse<oop>(obj, &_scan);
  }
}

// The fields have not been updated yet. The referent may yet die or be tenured, which costs one needless pause.
void NumaGenEvacuator::note_reference(oop reference) {
  const oop referent = java_lang_ref_Reference::unknown_referent_no_keepalive(reference);
  if (referent != nullptr && !NumaGenChunks::is_old(referent) && !NumaGenChunks::is_old(reference) &&
      reference->obj_field(java_lang_ref_Reference::queue_offset()) != _plan->null_queue) {
    _has_young_watchers = true;
  }
}

// Arrays, and instances that the VM treats in a way of its own.
NOINLINE void NumaGenEvacuator::scan_special(oop obj, Klass* klass) {
  if (klass->is_typeArray_klass()) {
    return;
  }
  if (klass->is_objArray_klass()) {
    const objArrayOop array = objArrayOop(obj);
    const int length = array->length();
    scan_slice(array, 0, length < MinSplitLength ? length : _splitter.start(_queue, array, array, length));
    return;
  }
  if (klass->is_stack_chunk_instance_klass()) {
    ContinuationGCSupport::transform_stack_chunk(obj);
  } else if (klass->is_reference_instance_klass() && !_tenures_early) {
    note_reference(obj);
  }
  if (must_shade_referents_of(obj)) {
    obj->oop_iterate(_old_marker->closure());
  }
  obj->oop_iterate_backwards(&_scan, klass);
}

NOINLINE NumaGenChunk* NumaGenEvacuator::open_survivor_chunk(uint node) {
  if (Atomic::sub(&_plan->survivor_chunks_left, ssize_t(1)) < 0) {
    _tenuring_threshold = 0;
    return nullptr;
  }
  NumaGenChunk* const chunk = has_failed() ? nullptr : NumaGenChunks::take(node, NumaGenChunkKind::Survivor);
  if (chunk != nullptr) {
    _survivor_chunks[node] = chunk;
    _survivors.push(chunk);
  }
  return chunk;
}

inline NumaGenChunk* NumaGenEvacuator::survivor_chunk_with_room(uint node, size_t words) {
  NumaGenChunk* const chunk = _survivor_chunks[node];
  return chunk != nullptr && chunk->free_words() >= words ? chunk : open_survivor_chunk(node);
}

// After a failure, looking for memory again and again would only make the pause longer.
inline NumaGenOldBuffer* NumaGenEvacuator::old_buffer_with_room(const NumaGenChunk* source, size_t words) {
  const uint node = source->destination();
  const bool is_apart = source->was_old() && _plan->separates_old;
  NumaGenOldBuffer* const buffer = &_old_buffers[node * OldBuffersPerNode + (is_apart ? 1 : 0)];
  return buffer->has_room(words) || (!has_failed() && buffer->make_room(node, words, is_apart)) ? buffer : nullptr;
}

// An old reference would keep its referent until old data is collected.
inline bool NumaGenEvacuator::is_tenured_early(const Klass* klass) const {
  return _tenures_early && !klass->is_reference_instance_klass();
}

// Returns null, or the copy of a worker that was first.
// Other workers never read the copy, but they look up its chunk's kind, which the forwarding pointer releases.
inline oop NumaGenEvacuator::try_copy(oop obj, markWord mark, HeapWord* to, size_t words) {
  Prefetch::write(to, PrefetchCopyIntervalInBytes);
  Copy::aligned_disjoint_words(cast_from_oop<HeapWord*>(obj), to, words);
  const oop winner = obj->forward_to_atomic(cast_to_oop(to), mark, memory_order_acq_rel);
  _traced_words += winner == nullptr ? words : 0;
  return winner;
}

// With compact headers the class is in the mark, which another worker may replace at any moment.
static Klass* class_of(oop obj, markWord mark) {
  return UseCompactObjectHeaders ? mark.klass() : obj->klass();
}

ATTRIBUTE_FLATTEN
oop NumaGenEvacuator::copy(oop obj, markWord mark, const NumaGenChunk* source) {
  Klass* const klass = class_of(obj, mark);
  if (source->is_pinned() && klass->is_typeArray_klass()) {
    return leave_pinned(obj, mark);
  }

  const uint node = source->destination();
  const size_t words = obj->size_given_klass(klass);
  const uint age = mark.has_displaced_mark_helper() ? mark.displaced_mark_helper().age() : mark.age();
  const bool should_age = age < _tenuring_threshold && !source->was_old() && !is_tenured_early(klass);
  NumaGenChunk* const survivors = should_age ? survivor_chunk_with_room(node, words) : nullptr;
  NumaGenOldBuffer* const old = survivors == nullptr ? old_buffer_with_room(source, words) : nullptr;
  if ((survivors == nullptr && old == nullptr) NOT_PRODUCT(|| Universe::heap()->promotion_should_fail())) {
    return leave_without_room(obj, mark, words);
  }

  HeapWord* const to = survivors != nullptr ? survivors->top() : old->top();
  const oop winner = try_copy(obj, mark, to, words);
  if (winner != nullptr) {
    return winner;
  }

  const oop copy = cast_to_oop(to);
  if (source->was_old()) {
    _old_words += words;
  } else if (age > 0) {
    _aged_words += words;
  } else {
    _first_copies.add(NumaGenBirths::age_of(NumaGenChunks::index_of(cast_from_oop<HeapWord*>(obj)), _now),
                      words * HeapWordSize);
  }
  if (survivors != nullptr) {
    survivors->set_top(to + words);
    copy->incr_age();
    _ages.add(MIN2(age + 1, markWord::max_age), words);
  } else {
    old->allocate(words);
  }
  _strings.consider_copy(copy, klass, survivors == nullptr, age + 1);
  scan(copy, klass);
  return copy;
}

// A wasteful object goes among the small ones, and any other into chunks of its own. Null if there is no room.
HeapWord* NumaGenEvacuator::allocate_for_large(const NumaGenChunk* source) {
  const size_t words = source->used().word_size();
  if (source->is_wasteful()) {
    NumaGenOldBuffer* const old = old_buffer_with_room(source, words);
    if (old == nullptr) {
      return nullptr;
    }
    HeapWord* const result = old->top();
    old->allocate(words);
    return result;
  }
  NumaGenChunk* const own =
      has_failed() ? nullptr : NumaGenChunks::take_large(source->destination(), words, NumaGenChunkKind::Old, nullptr);
  if (own == nullptr) {
    return nullptr;
  }
  _tenured_large.push(own);
  return own->bottom();
}

// Workers do not race for it, since the heap may have room for only one copy.
oop NumaGenEvacuator::move_large(oop obj, markWord mark, NumaGenChunk* chunk) {
  if (!chunk->try_claim()) {
    for (SpinYield spin; !obj->mark_acquire().is_forwarded(); spin.wait()) {
    }
    return obj->forwardee();
  }

  const size_t words = chunk->used().word_size();
  HeapWord* const to = allocate_for_large(chunk);
  if (to != nullptr) {
    try_copy(obj, mark, to, words);
    _old_words += chunk->was_old() ? words : 0;
  } else {
    NumaGenChunks::try_retain(chunk, NumaGenChunkKind::Old);
    obj->forward_to_self_atomic(mark, memory_order_acq_rel);
    _unmoved.push(obj);
    _tenured_large.push(chunk);
  }
  const oop result = to != nullptr ? cast_to_oop(to) : obj;
  scan(result, class_of(obj, mark));
  return result;
}

// Each pause visits all young large objects, so only the largest arrays of primitives stay young for good: those that
// G1 would call humongous, and free in any pause. That is half of a region, of which it has 2,048 with 1 to 32 MB each.
static bool is_humongous(const NumaGenChunk* chunk, const Klass* klass) {
  return klass->is_typeArray_klass() && chunk->used().byte_size() > clamp(MaxHeapSize / 4096, 512 * K, 16 * M);
}

// One that is humongous is too dear to move, except as part of a group.
static bool should_move(const NumaGenChunk* chunk, const Klass* klass) {
  return (chunk->is_wasteful() || chunk->is_leaving()) && !chunk->is_pinned() &&
         (chunk->was_old() || !is_humongous(chunk, klass));
}

// An array of primitives costs nothing to keep young, where it is freed sooner, unless it wastes room there. Any other
// object is scanned at each pause until it is old. But once it is, it keeps all that it refers to, even when it has
// died. All workers decide alike, since nothing that they look at changes during the trace.
bool NumaGenEvacuator::stays_young(const NumaGenChunk* chunk, const Klass* klass) const {
  if (chunk->was_old() || chunk->is_leaving()) {
    return false;
  }
  if (is_humongous(chunk, klass)) {
    return !chunk->is_popular() && !_plan->tenures_arrays;
  }
  const bool is_new = chunk->age() == 0 && _plan->tenuring_threshold != 0 && !is_tenured_early(klass);
  return chunk->age() < (should_move(chunk, klass) ? _plan->tenuring_threshold : MaxTenuringThreshold) &&
         (is_new || klass->is_typeArray_klass());
}

oop NumaGenEvacuator::keep_large(oop obj, markWord mark, NumaGenChunk* chunk) {
  Klass* const klass = class_of(obj, mark);
  const bool is_survivor = stays_young(chunk, klass);
  if (!is_survivor && should_move(chunk, klass)) {
    return move_large(obj, mark, chunk);
  }
  if (NumaGenChunks::try_retain(chunk, is_survivor ? NumaGenChunkKind::Survivor : NumaGenChunkKind::Old)) {
    (is_survivor ? _survivors : _tenured_large).push(chunk);
    scan(obj, klass);
  }
  return obj;
}

// Returns null, or the result of a worker that was first. The trace goes on through the object where it lies.
inline oop NumaGenEvacuator::try_leave_in_place(oop obj, markWord mark) {
  const oop winner = obj->forward_to_self_atomic(mark, memory_order_acq_rel);
  if (winner == nullptr) {
    NumaGenKeptChunks::add_object(obj);
    scan(obj, obj->klass());
  }
  return winner;
}

NOINLINE oop NumaGenEvacuator::leave_pinned(oop obj, markWord mark) {
  const oop winner = try_leave_in_place(obj, mark);
  if (winner != nullptr) {
    return winner;
  }
  _unmoved.push(obj);
  return obj;
}

// NumaGenFailedChunks restores its header.
NOINLINE oop NumaGenEvacuator::leave_without_room(oop obj, markWord mark, size_t words) {
  const oop winner = try_leave_in_place(obj, mark);
  if (winner != nullptr) {
    return winner;
  }
  NumaGenChunk* const chunk = NumaGenChunks::of(obj);
  if (!chunk->has_failed()) {
    chunk->set_failed();
  }
  _has_failed = true;
  _traced_words += words;
  _old_words += chunk->was_old() ? words : 0;
  return obj;
}

inline oop NumaGenEvacuator::evacuate(oop obj) {
  const markWord mark = obj->mark_acquire();
  if (mark.is_forwarded()) {
    return obj->forwardee(mark);
  }
  NumaGenChunk* const chunk = NumaGenChunks::of(obj);
  return chunk->is_large() ? keep_large(obj, mark, chunk) : copy(obj, mark, chunk);
}

inline void NumaGenEvacuator::process(ScannerTask task, bool is_stolen) {
  if (task.is_narrow_oop_ptr()) {
    update<Slot::Field>(task.to_narrow_oop_ptr());
  } else if (task.is_oop_ptr()) {
    update<Slot::Field>(task.to_oop_ptr());
  } else {
    PartialArrayState* const state = task.to_partial_array_state();
    const objArrayOop array = objArrayOop(state->destination());
    const PartialArraySplitter::Claim slice = _splitter.claim(state, _queue, is_stolen);
    scan_slice(array, slice._start, slice._end);
  }
}

void NumaGenEvacuator::process_stolen(ScannerTask task) {
  process(task, true);
}

void NumaGenEvacuator::trace_in_order(GrowableArrayCHeap<ScannerTask, mtGC>* fields) {
  while (fields->is_nonempty()) {
    push_task(fields->pop());
  }
  drain();
}

void NumaGenEvacuator::drain() {
  drain_with([&](ScannerTask task) { process(task, false); });
}

void NumaGenEvacuator::finish(NumaGenCensus* census) {
  while (!_unmoved.is_empty()) {
    _unmoved.pop()->unset_self_forwarded();
  }
  for (uint i = 0; i < NumaGenNuma::node_count() * OldBuffersPerNode; i++) {
    _old_buffers[i].finish(census);
  }
  _survivors.drain([&](NumaGenChunk* chunk) {
    chunk->increment_age();
    chunk->judge_popularity();
    census->count_young(chunk);
  });
  _tenured_large.drain([&](NumaGenChunk* chunk) { NumaGenOldBuffer::settle(chunk, census); });
}
