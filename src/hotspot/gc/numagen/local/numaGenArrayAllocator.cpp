// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenArrayAllocator.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "memory/universe.hpp"
#include "oops/markWord.inline.hpp"
#include "oops/oop.inline.hpp"
#include "oops/typeArrayKlass.hpp"
#include "runtime/handles.inline.hpp"
#include "runtime/interfaceSupport.inline.hpp"
#include "runtime/vmOperation.hpp"
#include "runtime/vmThread.hpp"
#include "utilities/autoRestore.hpp"
#include "utilities/copy.hpp"

// No other thread knows the array. Its header keeps the age.
static void change_class(oop array, Klass* klass) {
  if (UseCompactObjectHeaders) {
    array->set_mark(array->mark().set_narrow_klass(klass->prototype_header().narrow_klass()));
  } else {
    array->set_klass(klass);
  }
}

// Markers may be reading an old array, so they are stopped for this. They have missed nothing: its elements are null,
// and the thread has kept its class alive through the pause that made it old, and through each one since.
class VM_NumaGenChangeOldArray : public VM_Operation {
  const Handle _array;
  Klass* const _klass;

public:
  VM_NumaGenChangeOldArray(Handle array, Klass* klass) : _array(array), _klass(klass) {}

  VMOp_Type type() const override { return VMOp_ForceSafepoint; }

  void doit() override {
    change_class(_array(), _klass);
    NumaGenChunk* const chunk = NumaGenChunks::of(_array());
    if (chunk->is_large()) {
      NumaGenChunks::open_to_scans(chunk);
    }
  }
};

static void finish_array_of_references(Handle array, Klass* klass) {
  if (NumaGenChunks::is_old(array())) {
    VM_NumaGenChangeOldArray operation(array, klass);
    VMThread::execute(&operation);
  } else {
    change_class(array(), klass);
  }
}

void NumaGenArrayAllocator::clear_in_slices(Handle array, JavaThread* current) {
  const size_t end = array->size() * HeapWordSize;
  for (size_t offset = ArrayKlass::cast(array->klass())->array_header_in_bytes(); offset < end; offset += SliceBytes) {
    Copy::zero_to_bytes(cast_from_oop<char*>(array()) + offset, MIN2(SliceBytes, end - offset));
    const ThreadBlockInVM lets_safepoints_in(current);
  }
}

NumaGenArrayAllocator::NumaGenArrayAllocator(Klass* klass, size_t words, int length, JavaThread* current)
  : ObjArrayAllocator(klass, words, length, false /* do_zero */, current) {}

oop NumaGenArrayAllocator::initialize(HeapWord* mem) const {
  JavaThread* const current = JavaThread::cast(_thread);
  Klass* const numbers =
      _klass->is_typeArray_klass() ? _klass : Universe::typeArrayKlass(UseCompressedOops ? T_INT : T_LONG);
  assert(ArrayKlass::cast(numbers)->array_header_in_bytes() == ArrayKlass::cast(_klass)->array_header_in_bytes() &&
             ArrayKlass::cast(numbers)->log2_element_size() == ArrayKlass::cast(_klass)->log2_element_size(),
         "the layouts differ");
  HandleMark hm(current);
  const Handle array(current, ObjArrayAllocator(numbers, _word_size, _length, _do_zero, current).initialize(mem));
  const AutoModifyRestore<Handle> hides_from_tools(NumaGenThreadData::of(current)->unfinished_array(), array);
  clear_in_slices(array, current);
  if (numbers != _klass) {
    finish_array_of_references(array, _klass);
  }
  return array();
}
