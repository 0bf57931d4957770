// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTION_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTION_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "memory/allocation.hpp"
#include "memory/memRegion.hpp"
#include "utilities/growableArray.hpp"

// Slides the marked objects in a sequence of chunks towards its start. One
// worker does it all, in order, so nothing is overwritten before it has moved.
// Large arrays of primitives are packed, since a chunk or two of their own may be half empty.
class NumaGenCompaction : public CHeapObj<mtGC> {
  enum class Content { Small, Large, Packed };

  struct Filled {
    size_t index;
    size_t words;
    Content content;
  };

  GrowableArrayCHeap<size_t, mtGC> _chunks; // Indices, ascending.
  GrowableArrayCHeap<Filled, mtGC> _filled;
  int _next_empty = 0; // In _chunks.
  int _filling = -1;   // In _filled.

  template <typename Function>
  void sources_do(Function function) const;
  bool are_adjacent(int first, size_t count) const;
  void skip_to_adjacent(size_t count);
  size_t room_after_packed(size_t words) const;
  HeapWord* place_small(size_t words);
  HeapWord* place_large(size_t words);
  HeapWord* place_packed(size_t words);
  size_t room() const { return _filling < 0 ? 0 : NumaGenChunkWords - _filled.at(_filling).words; }
  void plan_as_whole(MemRegion source, size_t words);
  void plan_by_card(MemRegion source);
  void plan_small(MemRegion source);
  static size_t move(HeapWord* from, bool is_small);
  void take_small(const Filled& filled) const;

public:
  // The chunk may be free. If it is part of a large object, packed or not, all the others must follow.
  void add(size_t chunk_index) { _chunks.append(chunk_index); }

  // Fills in the destinations.
  void plan();

  // Adjusts and moves each object, once all compactions are planned. Returns their size in words.
  size_t compact();

  // Brings the chunk table up to date, once all compactions are done.
  void finish();
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTION_HPP
