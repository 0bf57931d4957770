// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.hpp"
#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/base/numaGenPrefetchQueue.inline.hpp"
#include "gc/numagen/marking/numaGenOldMarker.inline.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/tracing/numaGenStringDedup.inline.hpp"
#include "memory/resourceArea.hpp"
#include "oops/objArrayOop.inline.hpp"
#include "oops/oop.inline.hpp"

static const size_t SliceWords = 4 * NumaGenCardWords;
static const NumaGenGreyObjects::Entry SliceBit = 1;
static const NumaGenGreyObjects::Entry OneCardBit = 2; // The rest of the array is not meant.

NumaGenOldMarker::Closure::Closure(NumaGenOldMarker* marker, ReferenceDiscoverer* discoverer)
  : ClaimMetadataVisitingOopIterateClosure(ClassLoaderData::_claim_strong, discoverer), _marker(marker) {}

NumaGenOldMarker::NumaGenOldMarker(NumaGenGreyObjects* shared, ReferenceDiscoverer* discoverer)
  : _shared(shared),
    _node_count(NumaGenNuma::node_count()),
    _nodes(new Node[_node_count]),
    _closure(this, discoverer) {}

NumaGenOldMarker::~NumaGenOldMarker() {
  for (uint node = 0; node < _node_count; node++) {
    _shared->give(node, &_nodes[node].grey, _nodes[node].grey.length());
  }
  delete[] _nodes;
  for (const Tally& tally : _tallies) {
    if (tally.count != 0) {
      NumaGenOldMarks::add_live(tally.index, tally.count);
    }
  }
}

NumaGenGreyObjects::Entries* NumaGenOldMarker::find_work(uint own_node) {
  for (uint rank = 0; rank < _node_count; rank++) {
    const uint node = NumaGenNuma::topology().nearest(own_node, rank);
    if (_nodes[node].grey.is_nonempty() || _shared->take(node, &_nodes[node].grey)) {
      return &_nodes[node].grey;
    }
  }
  return nullptr;
}

// The oldest entries lead to the most.
void NumaGenOldMarker::share_with_idle_markers() {
  for (uint node = 0; node < _node_count; node++) {
    if (_shared->is_empty(node)) {
      _shared->give(node, &_nodes[node].grey, _nodes[node].grey.length() / 2);
    }
  }
}

inline void NumaGenOldMarker::count_live(oop obj, size_t words) {
  const size_t index = NumaGenChunks::index_of(cast_from_oop<HeapWord*>(obj));
  Tally& tally = _tallies[index % TallyCount];
  if (tally.index != index && tally.count != 0) {
    NumaGenOldMarks::add_live(tally.index, tally.count);
    tally.count = 0;
  }
  tally = {index, tally.count + NumaGenOldMarks::count_of_object(words)};
}

// Setting a mark waits for all earlier loads, so the marks' cache misses would come one after the other.
template <typename T>
inline void NumaGenOldMarker::shade_range(T* first, T* end) {
  for (T* p = first; p < end; p++) {
    const oop obj = RawAccess<MO_RELAXED>::oop_load(p);
    if (obj != nullptr) {
      NumaGenTables::marks().prefetch(obj->base_addr());
    }
  }
  for (T* p = first; p < end; p++) {
    shade(RawAccess<MO_RELAXED>::oop_load(p));
  }
}

ATTRIBUTE_FLATTEN
void NumaGenOldMarker::shade_elements(objArrayOop array, size_t start, size_t end) {
  _closure.do_klass(array->klass());
  if (UseCompressedOops) {
    narrowOop* const elements = reinterpret_cast<narrowOop*>(array->base());
    shade_range(elements + start, elements + end);
  } else {
    oop* const elements = reinterpret_cast<oop*>(array->base());
    shade_range(elements + start, elements + end);
  }
}

void NumaGenOldMarker::shade_elements(objArrayOop array, MemRegion range) {
  const auto index_at = [&](const void* addr) {
    const void* const base = array->base();
    return MIN2(pointer_delta(MAX2(addr, base), base, heapOopSize), static_cast<size_t>(array->length()));
  };
  shade_elements(array, index_at(range.start()), index_at(range.end()));
}

// These return the words that they have read.
size_t NumaGenOldMarker::scan_slice(HeapWord* array, HeapWord* from, bool goes_on) {
  const oop obj = cast_to_oop(array);
  HeapWord* const end = align_down(from + (goes_on ? SliceWords : NumaGenCardWords), NumaGenCardBytes);
  if (goes_on && end < array + obj->size()) {
    push(reinterpret_cast<Entry>(end) | SliceBit);
  }
  shade_elements(objArrayOop(obj), MemRegion(from, end));
  return pointer_delta(end, from);
}

inline size_t NumaGenOldMarker::scan(oop obj) {
  Klass* const klass = obj->klass();
  const size_t words = obj->size_given_klass(klass);
  count_live(obj, words);
  // An array of primitives has no fields, and its class is never unloaded.
  if (klass->is_typeArray_klass()) {
    return 0;
  }
  if (!klass->is_objArray_klass()) {
    _strings.consider_marked(obj, klass);
    obj->oop_iterate(&_closure);
  } else if (words <= SliceWords) {
    shade_elements(objArrayOop(obj), 0, objArrayOop(obj)->length());
  } else {
    return scan_slice(cast_from_oop<HeapWord*>(obj), cast_from_oop<HeapWord*>(obj), true /* goes_on */);
  }
  return words;
}

void NumaGenOldMarker::shade_changed(oop obj, MemRegion fields, bool may_defer) {
  // A large table is marked long before its elements are, and all its cards may be dirty.
  if (may_defer && obj->is_objArray() && cast_from_oop<HeapWord*>(obj) < fields.start() && obj->size() > SliceWords) {
    assert(is_aligned(fields.start(), NumaGenCardBytes), "the fields do not start on a card");
    const HeapWord* const end = MIN2(fields.end(), cast_from_oop<HeapWord*>(obj) + obj->size());
    for (HeapWord* card = fields.start(); card < end; card += NumaGenCardWords) {
      push(reinterpret_cast<Entry>(card) | SliceBit | OneCardBit);
    }
    return;
  }

  // A closure that visits metadata would walk all frames of a stack chunk for each part of it.
  class FieldsOnly : public NumaGenFieldClosure<FieldsOnly> {
    NumaGenOldMarker::Closure* const _shade;

  public:
    explicit FieldsOnly(NumaGenOldMarker::Closure* shade) : _shade(shade) {}
    void visit(oop* p) { _shade->do_oop(p); }
    void visit(narrowOop* p) { _shade->do_oop(p); }
  } fields_only(&_closure);

  if (obj->is_objArray()) {
    shade_elements(objArrayOop(obj), fields);
  } else if (obj->is_stackChunk()) {
    obj->oop_iterate(&fields_only, fields);
  } else {
    obj->oop_iterate(&_closure, fields);
  }
}

ATTRIBUTE_FLATTEN
void NumaGenOldMarker::drain(NumaGenDeadline* deadline) {
  ResourceMark rm;
  const uint node = NumaGenNuma::current_node();
  NumaGenPrefetchQueue fetching;
  NumaGenGreyObjects::Entries* grey = &_nodes[node].grey;
  NumaGenPrefetchQueue delayed;
  _delayed = &delayed;
  for (size_t words = 0; deadline->allows(NumaGenDeadline::ObjectWords + words);) {
    while (grey->is_empty() && fetching.is_empty() && !delayed.is_empty()) {
      shade(delayed.pop());
    }
    grey = grey->is_empty() && fetching.is_empty() ? find_work(node) : grey;
    if (grey == nullptr) {
      break;
    }
    while (!fetching.is_full() && grey->is_nonempty() && (grey->top() & SliceBit) == 0) {
      fetching.push(cast_to_oop(grey->pop()));
    }
    if (fetching.is_empty()) {
      const Entry entry = grey->pop();
      HeapWord* const card = reinterpret_cast<HeapWord*>(entry & ~(SliceBit | OneCardBit));
      words = scan_slice(NumaGenChunks::first_object_on(card), card, (entry & OneCardBit) == 0);
    } else {
      words = scan(fetching.pop());
    }
    if (_shared->has_idle_markers()) {
      share_with_idle_markers();
    }
  }
  _delayed = nullptr;
  while (!delayed.is_empty()) {
    shade(delayed.pop());
  }
  while (!fetching.is_empty()) {
    push(cast_from_oop<Entry>(fetching.pop()));
  }
}

void NumaGenOldMarker::complete(NumaGenDeadline deadline) {
  do {
    drain(&deadline);
  } while (_shared->await_work(&deadline));
}
