// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_OLD_NUMAGENNOTECLOSURE_INLINE_HPP
#define SHARE_GC_NUMAGEN_OLD_NUMAGENNOTECLOSURE_INLINE_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/memory/numaGenNotes.hpp"
#include "oops/access.inline.hpp"

// Notes the fields of old objects, which the program may be changing.
// A store that it misses has dirtied a card, and is noted by the next pause.
class NumaGenNoteClosure : public NumaGenFieldClosure<NumaGenNoteClosure> {
  NumaGenNotes::Writer _notes;

public:
  template <typename T>
  void visit(T* p) {
    const oop obj = RawAccess<MO_RELAXED>::oop_load(p);
    if (NumaGenTables::is_object(obj)) {
      _notes.note(p, obj);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_OLD_NUMAGENNOTECLOSURE_INLINE_HPP
