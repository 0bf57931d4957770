// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENHOLES_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENHOLES_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "memory/allStatic.hpp"
#include "oops/markWord.hpp"

// A hole is memory in a young chunk that holds no object: the rest of a TLAB, or dead objects of a local heap, whose
// references dangle. Its first word leads to its end. That is a mark which no object has outside a collection, so
// unlike a filler object it fits in any gap.
class NumaGenHoles : AllStatic {
public:
  static void make(HeapWord* start, HeapWord* end) {
    assert(start < end, "no room");
    *reinterpret_cast<uintptr_t*>(start) = markWord::encode_pointer_as_mark(end).value();
  }

  // For a local chunk of small objects that has no live private one.
  static void cover_private_words(const NumaGenChunk* chunk);

  // The end of the hole that starts here, or null if an object does.
  static HeapWord* end_of(HeapWord* start) {
    const markWord mark(*reinterpret_cast<uintptr_t*>(start));
    return mark.is_marked() ? static_cast<HeapWord*>(mark.decode_pointer()) : nullptr;
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENHOLES_HPP
