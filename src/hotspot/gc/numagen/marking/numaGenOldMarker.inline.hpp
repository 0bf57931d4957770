// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKER_INLINE_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKER_INLINE_HPP

#include "gc/numagen/marking/numaGenOldMarker.hpp"

#include "gc/numagen/base/numaGenPrefetchQueue.inline.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"

inline void NumaGenOldMarker::push(Entry entry) {
  const size_t index = NumaGenChunks::index_of(reinterpret_cast<const void*>(entry));
  const uint node = _node_count == 1 ? 0 : NumaGenChunks::pools()->home(index);
  _nodes[node].grey.push(entry);
  if (_nodes[node].grey.length() >= MaxEntries) {
    _shared->give(node, &_nodes[node].grey, MaxEntries / 2);
  }
}

ALWAYSINLINE void NumaGenOldMarker::shade(oop obj) {
  if (NumaGenTables::is_object(obj) && NumaGenOldMarks::try_mark(obj)) {
    push(cast_from_oop<Entry>(obj));
  }
}

ALWAYSINLINE void NumaGenOldMarker::shade_soon(oop obj) {
  if (_delayed == nullptr) {
    shade(obj);
  } else if (NumaGenTables::is_object(obj)) {
    NumaGenTables::marks().prefetch(obj->base_addr());
    if (_delayed->is_full()) {
      shade(_delayed->pop());
    }
    _delayed->delay(obj);
  }
}

inline void NumaGenOldMarker::Closure::do_oop(oop* p) {
  _marker->shade_soon(RawAccess<MO_RELAXED>::oop_load(p));
}

inline void NumaGenOldMarker::Closure::do_oop(narrowOop* p) {
  _marker->shade_soon(RawAccess<MO_RELAXED>::oop_load(p));
}

inline void NumaGenOldMarker::Closure::do_klass(Klass* klass) {
  if (klass->class_loader_data() != _last_loader) {
    _last_loader = klass->class_loader_data();
    ClaimMetadataVisitingOopIterateClosure::do_klass(klass);
  }
}

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKER_INLINE_HPP
