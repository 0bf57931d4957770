// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBERCLOSURE_INLINE_HPP
#define SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBERCLOSURE_INLINE_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "oops/access.inline.hpp"

// Remembers the fields of old objects, which the program may be changing.
// A store that it misses has dirtied a card if its value is in a group, and is remembered by the next pause.
class NumaGenRememberClosure : public NumaGenFieldClosure<NumaGenRememberClosure> {
  NumaGenRememberedSets::Writer _remembered;

public:
  NumaGenRememberedSets::Writer& writer() { return _remembered; }

  template <typename T>
  void visit(T* p) {
    const oop obj = RawAccess<MO_RELAXED>::oop_load(p);
    if (NumaGenTables::is_object(obj)) {
      _remembered.remember(p, obj);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBERCLOSURE_INLINE_HPP
