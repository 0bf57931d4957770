// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/vmClasses.hpp"
#include "gc/numagen/memory/numaGenBitmap.hpp"
#include "gc/numagen/tracing/numaGenSurvey.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"
#include "oops/access.inline.hpp"
#include "oops/instanceKlass.hpp"
#include "oops/klass.inline.hpp"
#include "oops/objArrayOop.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/frame.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/stackFrameStream.inline.hpp"
#include "utilities/resourceHash.hpp"

// Puts off the slots whose values no other root has reached so far.
class NumaGenSurvey::Recorder : public NumaGenFieldClosure<Recorder> {
  NumaGenSurvey* const _survey;
  OopClosure* const _roots;

  void record(oop* p) { _survey->_slots.append(p); }
  void record(narrowOop* p) { _survey->_narrow_slots.append(p); }

public:
  Recorder(NumaGenSurvey* survey, OopClosure* roots) : _survey(survey), _roots(roots) {}

  template <typename T>
  void visit(T* p) {
    const oop obj = RawAccess<>::oop_load(p);
    if (obj == nullptr || _survey->_collection.is_reached(obj)) {
      _roots->do_oop(p);
    } else {
      record(p);
    }
  }
};

static bool runs_bytecodes(const frame* current) {
  return current->is_compiled_frame() ||
         (current->is_interpreted_frame() && !current->interpreter_frame_method()->is_native());
}

// The VM and native code may count on an object staying public, so what they hold is traced at once.
void NumaGenSurvey::scan_thread(OopClosure* roots, NMethodClosure* code) {
  Recorder recorder(this, roots);
  _thread->oops_do_no_frames(roots, code);
  for (StackFrameStream stream(_thread, true /* update */, false /* process_frames */); !stream.is_done();
       stream.next()) {
    stream.current()->oops_do(runs_bytecodes(stream.current()) ? &recorder : roots, code, stream.register_map());
  }
}

// References, mirrors, class loaders and stack chunks are of other kinds, and the VM shares strings.
static bool is_holder(oop obj) {
  Klass* const klass = obj->klass();
  if (klass->is_objArray_klass()) {
    return objArrayOop(obj)->length() > 0;
  }
  return klass->is_other_instance_klass() && klass != vmClasses::String_klass() &&
         InstanceKlass::cast(klass)->nonstatic_oop_map_count() > 0;
}

// Sorts each object that it is shown into the holders or the frontier.
class NumaGenSurvey::Explorer : public NumaGenFieldClosure<Explorer> {
  NumaGenSurvey* const _survey;
  ResourceHashtable<const HeapWord*, bool> _own;

  bool try_claim(oop obj) {
    Quota& quota = _survey->_quota;
    if (!is_holder(obj)) {
      return false;
    }
    const size_t objects = numagen_objects_to_trace(obj->is_objArray() ? objArrayOop(obj)->length() : 0);
    const size_t words = obj->size();
    // A large object can become old where it is, and its claim would then lie among its remembered sets.
    if (objects > quota.objects || words > MIN2(quota.words, NumaGenMaxSmallWords) ||
        !_survey->_collection.claims->try_set(cast_from_oop<HeapWord*>(obj), 1)) {
      return false;
    }
    quota = {quota.objects - objects, quota.words - words};
    return true;
  }

public:
  explicit Explorer(NumaGenSurvey* survey) : _survey(survey) {}

  void sort(oop obj) {
    if (obj == nullptr || _survey->_collection.is_reached(obj) || _own.contains(cast_from_oop<HeapWord*>(obj))) {
      return;
    }
    if (try_claim(obj)) {
      _own.put(cast_from_oop<HeapWord*>(obj), true);
      _survey->_holders.append(obj);
    } else {
      _survey->_frontier.append(obj);
    }
  }

  template <typename T>
  void visit(T* p) {
    sort(RawAccess<>::oop_load(p));
  }
};

void NumaGenSurvey::slots_do(OopClosure* closure) const {
  for (oop* p : _slots) {
    closure->do_oop(p);
  }
  for (narrowOop* p : _narrow_slots) {
    closure->do_oop(p);
  }
}

// Breadth first, so that a structure beyond the quota does not crowd out a small one next to it.
void NumaGenSurvey::claim_holders() {
  ResourceMark rm;
  Explorer explorer(this);
  slots_do(&explorer);
  for (int i = 0; i < _holders.length(); i++) {
    const oop holder = _holders.at(i);
    holder->oop_iterate(&explorer);
    // The class must count as alive before weak roots are cleared.
    explorer.sort(holder->klass()->java_mirror_no_keepalive());
  }
}

static oop updated(oop obj, OopClosure* closure) {
  closure->do_oop(&obj);
  return obj;
}

void NumaGenSurvey::trace_frontier(OopClosure* roots) {
  for (oopDesc* obj : _frontier) {
    updated(obj, roots);
  }
}

// No survey's slots lead to another's unreached holders, so surveys can conclude side by side.
void NumaGenSurvey::conclude(OopClosure* roots) {
  int kept = 0;
  for (oopDesc* holder : _holders) {
    _collection.claims->clear_cards(MemRegion(cast_from_oop<HeapWord*>(holder), 1));
    if (!_collection.is_reached(holder)) {
      _holders.at_put(kept++, holder);
    }
  }
  _holders.trunc_to(kept);
  slots_do(roots);
  holders_do(roots);
}

void NumaGenSurvey::holders_do(OopClosure* update) {
  for (int i = 0; i < _holders.length(); i++) {
    _holders.at_put(i, updated(_holders.at(i), update));
  }
}
