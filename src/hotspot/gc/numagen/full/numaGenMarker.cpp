// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.hpp"
#include "gc/numagen/full/numaGenMarker.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/tracing/numaGenStringDedup.inline.hpp"
#include "gc/numagen/tracing/numaGenTracer.inline.hpp"
#include "gc/shared/continuationGCSupport.inline.hpp"
#include "gc/shared/partialArraySplitter.inline.hpp"
#include "gc/shared/taskqueue.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/objArrayOop.inline.hpp"
#include "oops/oop.inline.hpp"

NumaGenMarker::MarkClosure::MarkClosure(NumaGenMarker* marker, ReferenceDiscoverer* discoverer)
  : ClaimMetadataVisitingOopIterateClosure(ClassLoaderData::_claim_stw_fullgc_mark, discoverer), _marker(marker) {}

NumaGenMarker::NumaGenMarker(NumaGenWorkers* workers, uint worker_id, ReferenceDiscoverer* discoverer)
  : NumaGenTracer(workers, worker_id), _mark(this, discoverer) {}

template <typename T>
inline void NumaGenMarker::mark(T* p) {
  const oop obj = RawAccess<>::oop_load(p);
  const HeapWord* const addr = cast_from_oop<HeapWord*>(obj);
  if (obj == nullptr || NumaGenTables::marks().is_set(addr)) {
    return;
  }
  const size_t words = obj->size();
  if (NumaGenTables::marks().try_set(addr, words <= NumaGenChunkWords ? words : 1)) {
    _traced_words += words;
    // An array of primitives has no fields, and its class is never unloaded.
    if (!obj->is_typeArray()) {
      push_task(ScannerTask(obj));
    }
  }
}

inline void NumaGenMarker::MarkClosure::do_oop(oop* p) {
  _marker->mark(p);
}

inline void NumaGenMarker::MarkClosure::do_oop(narrowOop* p) {
  _marker->mark(p);
}

inline void NumaGenMarker::scan(oop obj) {
  if (obj->is_objArray() && objArrayOop(obj)->length() >= MinSplitLength) {
    const objArrayOop array = objArrayOop(obj);
    _mark.do_klass(array->klass());
    const size_t first_slice = _splitter.start(_queue, array, nullptr, array->length());
    array->oop_iterate_range(&_mark, 0, checked_cast<int>(first_slice));
  } else {
    ContinuationGCSupport::transform_stack_chunk(obj);
    _strings.consider_marked(obj, obj->klass());
    obj->oop_iterate(&_mark);
  }
}

inline void NumaGenMarker::process(ScannerTask task, bool is_stolen) {
  if (task.is_partial_array_state()) {
    PartialArrayState* const state = task.to_partial_array_state();
    const objArrayOop array = objArrayOop(state->source());
    const PartialArraySplitter::Claim slice = _splitter.claim(state, _queue, is_stolen);
    array->oop_iterate_range(&_mark, checked_cast<int>(slice._start), checked_cast<int>(slice._end));
  } else {
    scan(task.to_oop());
  }
}

void NumaGenMarker::process_stolen(ScannerTask task) {
  process(task, true);
}

void NumaGenMarker::drain() {
  drain_with([&](ScannerTask task) { process(task, false); });
}
