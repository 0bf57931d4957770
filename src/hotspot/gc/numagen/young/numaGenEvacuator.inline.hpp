// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_YOUNG_NUMAGENEVACUATOR_INLINE_HPP
#define SHARE_GC_NUMAGEN_YOUNG_NUMAGENEVACUATOR_INLINE_HPP

#include "gc/numagen/young/numaGenEvacuator.hpp"

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/prefetch.inline.hpp"

// A large object that stays young is labelled a survivor in place, so a field
// can refer to a survivor even before it is updated.
template <typename T>
ALWAYSINLINE oop NumaGenEvacuator::look_at(T* p, bool remembers) {
  const oop obj = RawAccess<>::oop_load(p);
  if (obj == nullptr) {
    return nullptr;
  }
  const NumaGenChunkKind kind = NumaGenChunks::kind_of(obj);
  if (kind == NumaGenChunkKind::Young) {
    Prefetch::write(obj->base_addr(), oopDesc::mark_offset_in_bytes());
    return obj;
  }
  if (kind == NumaGenChunkKind::Survivor) {
    if (!NumaGenTables::cards().is_dirty(p)) {
      NumaGenTables::cards().dirty(p);
      NumaGenChunks::of(obj)->count_referring_card();
    }
  } else if (remembers) {
    _remembered.remember(p, obj);
  }
  return nullptr;
}

#endif // SHARE_GC_NUMAGEN_YOUNG_NUMAGENEVACUATOR_INLINE_HPP
