// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTION_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTION_HPP

#include "gc/numagen/global/numaGenSlider.hpp"
#include "memory/allocation.hpp"
#include "memory/memRegion.hpp"
#include "utilities/growableArray.hpp"

class NumaGenChunk;
class NumaGenMarkedObjects;
struct NumaGenCensus;

// Slides the marked objects in a sequence of chunks towards its start. One
// worker does it all, in order, so nothing is overwritten before it has moved.
class NumaGenCompaction : public CHeapObj<mtGC> {
  NumaGenSlider _slider;
  GrowableArrayCHeap<MemRegion, mtGC> _crossing; // Objects that have come to lie in several chunks.

  template <typename Function>
  void sources_do(Function function) const;
  HeapWord* place(const HeapWord* source, size_t words);
  bool try_plan_as_whole(MemRegion source);
  void plan_by_card(MemRegion source, NumaGenMarkedObjects* objects);
  void plan(const NumaGenChunk* source, NumaGenMarkedObjects* objects);
  void record(HeapWord* to, size_t words);
  size_t compact(const NumaGenChunk* source, NumaGenMarkedObjects* objects);

public:
  // The chunks may be free. No live object may lie partly in them.
  void add(size_t first, size_t count);

  // Fills in the destinations.
  void plan();

  // Adjusts and moves each object, once all compactions are planned. Returns their size in words.
  size_t compact();

  // Brings the chunk table up to date, once all compactions are done.
  void finish(NumaGenCensus* census);
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTION_HPP
