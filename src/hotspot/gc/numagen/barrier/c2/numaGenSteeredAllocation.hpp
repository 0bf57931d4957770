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
  // As BarrierSetC2::obj_allocate has built it.
  struct FastPath {
    Node* object; // The load of the top.
    Node* control;
    Node* memory;
    Node* io;
    Node* failure; // The control where the object does not fit.
  };

  // If the site has to be steered, the path now chooses its buffer and can move it to the next free range, and the
  // initializing stores have barriers. The size is in bytes, and the I/O is the state before the path.
  static FastPath steer_if_needed(PhaseMacroExpand* macro, AllocateNode* allocation, Node* size, Node* io,
                                  const FastPath& path);
};

#endif // SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENSTEEREDALLOCATION_HPP
