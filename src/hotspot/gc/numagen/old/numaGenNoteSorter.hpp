// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_OLD_NUMAGENNOTESORTER_HPP
#define SHARE_GC_NUMAGEN_OLD_NUMAGENNOTESORTER_HPP

#include "gc/numagen/base/numaGenDeadline.hpp"
#include "memory/allStatic.hpp"

class NumaGenChunkClaimer;

// Gives each group of a newly opened band its own notes, by reading the cards that were noted for the band as a whole.
class NumaGenNoteSorter : AllStatic {
public:
  // Sorts the notes of the chunks that it can claim before the deadline, and leaves none half done.
  static void sort_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline);
  static bool is_done();
};

#endif // SHARE_GC_NUMAGEN_OLD_NUMAGENNOTESORTER_HPP
