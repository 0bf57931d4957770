// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENSTEEREDALLOCATION_HPP
#define SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENSTEEREDALLOCATION_HPP

#include "memory/allStatic.hpp"

class AllocateNode;
class Node;
class PhaseMacroExpand;

// Compiles an allocation site whose objects may be born old: see NumaGenSite.
class NumaGenSteeredAllocation : AllStatic {
public:
  // The allocation's fast path has just been built for the TLAB, and this is its load of the top. If the
  // site has to be steered, that path now chooses its buffer, and the initializing stores have barriers.
  static void steer_if_needed(PhaseMacroExpand* macro, AllocateNode* allocation, Node* top);
};

#endif // SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENSTEEREDALLOCATION_HPP
