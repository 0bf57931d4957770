// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_YOUNG_NUMAGENFAILEDCHUNKS_HPP
#define SHARE_GC_NUMAGEN_YOUNG_NUMAGENFAILEDCHUNKS_HPP

#include "memory/allStatic.hpp"

struct NumaGenCensus;
class NumaGenTeam;

// A survivor that finds no room stays where it is, and its chunk becomes old with fillers around it. That needs
// no memory. The next marking finds such chunks sparse or dense, as it does any other.
class NumaGenFailedChunks : AllStatic {
public:
  // When the trace is complete, and before the other young chunks are freed.
  static void make_old(NumaGenTeam* workers, NumaGenCensus* census);
};

#endif // SHARE_GC_NUMAGEN_YOUNG_NUMAGENFAILEDCHUNKS_HPP
