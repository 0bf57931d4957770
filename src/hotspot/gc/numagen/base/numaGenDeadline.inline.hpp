// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENDEADLINE_INLINE_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENDEADLINE_INLINE_HPP

#include "gc/numagen/base/numaGenDeadline.hpp"

#include "memory/iterator.inline.hpp"
#include "oops/oop.inline.hpp"

template <typename Closure>
inline void NumaGenDeadline::scan(oop obj, MemRegion range, Closure* closure) {
  const MemRegion fields = range.intersection(MemRegion(cast_from_oop<HeapWord*>(obj), obj->size()));
  for (HeapWord* start = fields.start(); start < fields.end(); start += StrideWords) {
    const MemRegion stride = MemRegion(start, StrideWords).intersection(fields);
    if (!allows(ObjectWords + stride.word_size())) {
      return;
    }
    obj->oop_iterate(closure, stride);
  }
}

template <typename Closure>
inline void NumaGenDeadline::scan(oop obj, Closure* closure) {
  if (obj->is_objArray()) {
    scan(obj, MemRegion(cast_from_oop<HeapWord*>(obj), obj->size()), closure);
  } else if (allows(ObjectWords)) {
    obj->oop_iterate(closure);
  }
}

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENDEADLINE_INLINE_HPP
