// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENGATHERING_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENGATHERING_HPP

#include "gc/numagen/full/numaGenSlider.hpp"

// The second step of a compaction of the whole heap. Workers have slid the objects together in a part of it each, and
// whole chunks now slide down over the gaps between the parts. It sees only numbers.
class NumaGenGathering {
public:
  struct Move {
    size_t from;
    size_t to;
  };

private:
  NumaGenSlider _slider;
  GrowableArrayCHeap<Move, mtGC> _moves;

public:
  // Parts come in ascending order. Appends by how many chunks each of its filled ones moves down.
  void add(const NumaGenSlider& part, GrowableArrayCHeap<size_t, mtGC>* distances);

  // In this order, none overwrites a chunk that is yet to move.
  const GrowableArrayView<Move>& moves() const { return _moves; }
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENGATHERING_HPP
