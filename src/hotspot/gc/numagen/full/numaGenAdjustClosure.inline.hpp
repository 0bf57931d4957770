// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENADJUSTCLOSURE_INLINE_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENADJUSTCLOSURE_INLINE_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "oops/access.inline.hpp"

// Points references to where their objects will be after compaction.
//
// The objects that start on one card stay together, so an object's new address
// is its card's destination plus the marked words before it on the card. No
// header is overwritten, and none is read, so other workers may already have
// moved the object.
class NumaGenAdjustClosure : public NumaGenFieldClosure<NumaGenAdjustClosure> {
public:
  static HeapWord* new_address(const HeapWord* addr) {
    assert(NumaGenTables::marks().is_set(addr), "not live");
    return *NumaGenTables::destinations().entry(addr) + NumaGenTables::marks().count_below(addr);
  }

  template <typename T>
  void visit(T* p) {
    const oop obj = RawAccess<>::oop_load(p);
    if (obj == nullptr) {
      return;
    }
    // Most old data stays, and its cache lines then need not be written back.
    const oop moved = cast_to_oop(new_address(cast_from_oop<HeapWord*>(obj)));
    if (moved != obj) {
      RawAccess<IS_NOT_NULL>::oop_store(p, moved);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENADJUSTCLOSURE_INLINE_HPP
