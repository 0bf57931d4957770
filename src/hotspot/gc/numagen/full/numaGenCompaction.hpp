// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENCOMPACTION_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENCOMPACTION_HPP

#include "gc/numagen/full/numaGenGathering.hpp"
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
  GrowableArrayCHeap<size_t, mtGC> _distances;   // By which a gathering moves each filled chunk on. Empty without one.
  int _filling = 0;                              // Among the filled chunks, while it compacts.
  GrowableArrayCHeap<MemRegion, mtGC> _crossing; // Objects that have come to lie in several chunks.

  template <typename Function>
  void sources_do(Function function) const;
  size_t distance_of(int filled) const { return _distances.is_empty() ? 0 : _distances.at(filled); }
  size_t final_index_of(int filled) const { return _slider.filled().at(filled).index - distance_of(filled); }
  HeapWord* before_gathering(HeapWord* destination);
  HeapWord* place(const HeapWord* source, size_t words);
  bool try_plan_as_whole(MemRegion source);
  void plan_by_card(MemRegion source, NumaGenMarkedObjects* objects);
  void plan(const NumaGenChunk* source, NumaGenMarkedObjects* objects);
  void record(HeapWord* to, size_t words);
  size_t compact(const NumaGenChunk* source, NumaGenMarkedObjects* objects);

public:
  // The chunks may be free. No live object may lie partly in them.
  void add(size_t first, size_t count);

  // Fills in the destinations. It has to be done again after joining a gathering.
  void plan();
  void join(NumaGenGathering* gathering) { gathering->add(_slider, &_distances); }

  // Gets the memory that it will write, and enters the words that each chunk will have in the end.
  void claim_chunks(GrowableArrayView<uint>* words_by_chunk) const;

  // Adjusts and moves each object, once all compactions have their chunks. Returns their size in words.
  size_t compact();

  // These bring the chunk table up to date. Each begins when all compactions have ended the step before.
  void rebuild_chunks(const GrowableArrayView<uint>& words_by_chunk, NumaGenCensus* census) const;
  void record_crossings() const;
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENCOMPACTION_HPP
