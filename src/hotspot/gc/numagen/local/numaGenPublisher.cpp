// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/profile/numaGenEscapeProfiler.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/orderAccess.hpp"

PlatformMutex* NumaGenPublisher::_foreign_lock = nullptr;

void NumaGenPublisher::initialize() {
  _foreign_lock = new PlatformMutex();
}

NumaGenPublisher::NumaGenPublisher(const NumaGenStoreSite& site, Thread* current)
  : _current(current), _stack(NumaGenThreadData::of(current)->trace_stack()), _site(site) {
  assert(_stack.is_empty(), "another trace is in progress");
}

NumaGenPublisher::~NumaGenPublisher() {
  if (_owner != nullptr) {
    finish();
  }
}

// Returns whether the object is still private.
inline bool NumaGenPublisher::begin(oop first) {
  _owner = NumaGenChunks::of(first)->owner();
  _first_class = first->klass();
  assert(_owner != nullptr, "private object outside a local heap");
  if (_owner == _current) {
    if (NumaGenLocalCosts::should_time(NumaGenThreadData::of(_current)->counters().publications)) {
      _start_nanos = os::javaTimeNanos();
    }
    return true;
  }
  // Several threads can serve one stopped owner, and the bitmap allows one writer.
  _foreign_lock->lock();
  return !NumaGenTables::is_public(first);
}

ALWAYSINLINE void NumaGenPublisher::mark(oop obj) {
  assert(NumaGenChunks::of(obj)->owner() == _owner, "private objects of two threads meet");
  if (NumaGenSkipPublicationOf != nullptr && obj->klass()->name()->equals(NumaGenSkipPublicationOf)) {
    return;
  }
  Klass* const klass = obj->klass();
  const size_t words = obj->size_given_klass(klass);
  NumaGenTables::public_map().publish(cast_from_oop<HeapWord*>(obj), words);
  _objects++;
  _words += words;
  if (!klass->is_typeArray_klass()) {
    _stack.push(obj);
  }
}

ALWAYSINLINE void NumaGenPublisher::mark_if_private(oop value) {
  if (NumaGenTables::is_private(value) && (_owner != nullptr || begin(value))) {
    mark(value);
  }
}

void NumaGenPublisher::add(oop value) {
  mark_if_private(value);
}

void NumaGenPublisher::visit(oop* p) {
  add(RawAccess<>::oop_load(p));
}

void NumaGenPublisher::visit(narrowOop* p) {
  add(RawAccess<>::oop_load(p));
}

class NumaGenPublisher::InlinedFields : public NumaGenFieldClosure<InlinedFields> {
  NumaGenPublisher* const _publisher;

public:
  explicit InlinedFields(NumaGenPublisher* publisher) : _publisher(publisher) {}

  template <typename T>
  ALWAYSINLINE void visit(T* p) {
    _publisher->mark_if_private(RawAccess<>::oop_load(p));
  }
};

// Most publications reach a few plain instances, for which the dispatch and the calls would cost more than the scan.
void NumaGenPublisher::add_referents_of(oop obj) {
  Klass* const klass = obj->klass();
  if (klass->is_other_instance_klass() && UseCompressedOops) {
    InlinedFields fields(this);
    InstanceKlass::cast(klass)->oop_oop_iterate_oop_maps<narrowOop>(obj, &fields);
  } else {
    obj->oop_iterate(this);
  }
}

void NumaGenPublisher::finish() {
  while (!_stack.is_empty()) {
    add_referents_of(_stack.pop());
  }
  _stack.trim();
  // The caller's store follows. Whoever finds the objects through it must see that they are public.
  OrderAccess::storestore();

  NumaGenCounters& counters = NumaGenThreadData::of(_owner)->counters();
  counters.publications++;
  counters.published_objects += _objects;
  counters.published_bytes += _words * HeapWordSize;

  if (_owner != _current) {
    _foreign_lock->unlock();
  } else if (_start_nanos != 0) {
    NumaGenMutator::of(_owner)->costs().record_publication(os::javaTimeNanos() - _start_nanos, _objects);
  }
  if (NumaGenEscapeProfiler::is_on()) {
    NumaGenEscapeProfiler::on_publication(_current, _site, _first_class, _words * HeapWordSize);
  }
}

template <typename T>
static void visit_range(NumaGenPublisher* publisher, const void* elements, size_t length) {
  T* const first = static_cast<T*>(const_cast<void*>(elements));
  for (T* p = first; p < first + length; p++) {
    publisher->visit(p);
  }
}

void NumaGenPublisher::add_elements(const void* elements, size_t length) {
  if (UseCompressedOops) {
    visit_range<narrowOop>(this, elements, length);
  } else {
    visit_range<oop>(this, elements, length);
  }
}

ATTRIBUTE_FLATTEN
void NumaGenPublisher::publish_from_c2(oopDesc* value, JavaThread* current, intptr_t* sp, address pc) {
  NumaGenPublisher({NumaGenStoreSite::Kind::GeneratedCode, sp, nullptr, pc}, current).add(value);
}

void NumaGenPublisher::publish_from_stub(oopDesc* value, JavaThread* current, intptr_t* stub_fp, address bcp) {
  NumaGenPublisher(NumaGenStoreSite::caller_of_stub(stub_fp, 2 /* the field and the value */, bcp), current).add(value);
}

void NumaGenPublisher::publish_from_array_copy(const void* elements, size_t length, intptr_t* stub_fp) {
  NumaGenPublisher(NumaGenStoreSite::caller_of_stub(stub_fp, 0, nullptr)).add_elements(elements, length);
}
