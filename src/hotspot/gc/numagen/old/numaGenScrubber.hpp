// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_OLD_NUMAGENSCRUBBER_HPP
#define SHARE_GC_NUMAGEN_OLD_NUMAGENSCRUBBER_HPP

#include "gc/numagen/base/numaGenDeadline.hpp"
#include "memory/allStatic.hpp"

class NumaGenChunkClaimer;

// The pass that follows a marking, beside the program or in a pause. It overwrites dead objects with fillers, lists
// the long ones as free ranges, and remembers the live objects' references to the groups that will be evacuated.
class NumaGenScrubber : AllStatic {
public:
  // Scrubs the chunks that it can claim before the deadline, and leaves none half done.
  static void scrub_all(NumaGenChunkClaimer* claimer, NumaGenDeadline deadline);
};

#endif // SHARE_GC_NUMAGEN_OLD_NUMAGENSCRUBBER_HPP
