// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBEREDSETSORTER_HPP
#define SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBEREDSETSORTER_HPP

#include "gc/numagen/base/numaGenDeadline.hpp"
#include "memory/allStatic.hpp"

class NumaGenChunkClaimer;

// Gives each group of a newly opened band its own remembered set, by reading the cards in that of the whole band.
class NumaGenRememberedSetSorter : AllStatic {
public:
  // Sorts the cards of the chunks that it can claim before the deadline, and leaves none half done.
  static void sort_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline);
  static bool is_done();
};

#endif // SHARE_GC_NUMAGEN_REMSET_NUMAGENREMEMBEREDSETSORTER_HPP
