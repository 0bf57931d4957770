// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenArrayAllocator.hpp"
#include "oops/arrayKlass.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/handles.inline.hpp"
#include "runtime/interfaceSupport.inline.hpp"
#include "utilities/copy.hpp"

bool NumaGenArrayAllocator::is_for(const Klass* klass, size_t words) {
  return words > SliceBytes / HeapWordSize && klass->is_typeArray_klass();
}

NumaGenArrayAllocator::NumaGenArrayAllocator(Klass* klass, size_t words, int length, JavaThread* current)
  : ObjArrayAllocator(klass, words, length, false /* do_zero */, current) {}

oop NumaGenArrayAllocator::initialize(HeapWord* mem) const {
  JavaThread* const current = JavaThread::cast(_thread);
  HandleMark hm(current);
  const Handle array(current, ObjArrayAllocator::initialize(mem));

  const size_t end = _word_size * HeapWordSize;
  for (size_t offset = ArrayKlass::cast(_klass)->array_header_in_bytes(); offset < end; offset += SliceBytes) {
    Copy::zero_to_bytes(cast_from_oop<char*>(array()) + offset, MIN2(SliceBytes, end - offset));
    const ThreadBlockInVM lets_safepoints_in(current);
  }
  return array();
}
