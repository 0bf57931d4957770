// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENLOCALITY_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENLOCALITY_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

// Objects that are born old lie in the order of their births, and copies in the order of their references. The first
// suits a structure that is built at once. It does not suit an index, whose parts would lie scattered among the data,
// although every search reads them. These tests recognize two such parts, and only guide the choice of a birthplace.
class NumaGenLocality : AllStatic {
public:
  // Whether it is a small value, such as a boxed key, and another of its class follows it. Its header is intact.
  static bool is_packed(oop obj);

  // Whether it is an array that mostly refers to old objects, as a new version of a tree's page does. A young pause has
  // copied it, and has not yet freed the original.
  static bool indexes_old_data(oop original, oop copy);
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENLOCALITY_HPP
