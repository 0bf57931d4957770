// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/pretenuring/numaGenLocality.hpp"
#include "oops/access.inline.hpp"
#include "oops/instanceKlass.hpp"
#include "oops/objArrayOop.inline.hpp"
#include "oops/oop.inline.hpp"

// Larger objects gain nothing from sharing cache lines.
static const size_t MaxPackedWords = DEFAULT_CACHE_LINE_SIZE / 2 / HeapWordSize;

// Each may cost a cache miss in a serial part of the pause.
static const int MaxProbedElements = 8;

// What follows need not be an object, so its class is compared and never followed.
bool NumaGenLocality::is_packed(oop obj) {
  if (!obj->is_instance() || InstanceKlass::cast(obj->klass())->nonstatic_oop_map_count() != 0) {
    return false;
  }
  const size_t words = obj->size();
  HeapWord* const next = cast_from_oop<HeapWord*>(obj) + words;
  return words <= MaxPackedWords && next + words <= NumaGenChunks::of(obj)->end() &&
         cast_to_oop(next)->klass_without_asserts() == obj->klass();
}

// The original's elements are as they were before the pause, but its header is not.
bool NumaGenLocality::indexes_old_data(oop original, oop copy) {
  if (!copy->is_objArray()) {
    return false;
  }
  const int length = objArrayOop(copy)->length();
  int old_lead = 0;
  for (int i = 0; i < length; i += 1 + length / MaxProbedElements) {
    const int offset = arrayOopDesc::base_offset_in_bytes(T_OBJECT) + i * heapOopSize;
    const oop element = HeapAccess<AS_RAW>::oop_load_at(original, offset);
    old_lead += element == nullptr ? 0 : NumaGenChunks::is_old(element) ? 1 : -1;
  }
  return old_lead > 1;
}
