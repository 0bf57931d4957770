// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENARRAYALLOCATOR_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENARRAYALLOCATOR_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/shared/memAllocator.hpp"
#include "runtime/handles.hpp"

// Allocates a long array, and clears it in slices between which safepoints go ahead. In fresh memory that takes
// seconds for each gigabyte. Collections may move the array meanwhile, but never read its elements: until an array of
// references is clear, it has the class of an array of numbers with the same layout. Heap walks leave it out.
class NumaGenArrayAllocator : public ObjArrayAllocator {
  // Even its page faults take under a millisecond.
  static const size_t SliceBytes = NumaGenChunkBytes;
  static_assert(SliceBytes >= NumaGenMaxSmallWords * HeapWordSize, "heap walks would list an unfinished array");

  static void clear_in_slices(Handle array, JavaThread* current);

  oop initialize(HeapWord* mem) const override;

public:
  static bool is_for(size_t words) { return words > SliceBytes / HeapWordSize; }

  NumaGenArrayAllocator(Klass* klass, size_t words, int length, JavaThread* current);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENARRAYALLOCATOR_HPP
