// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENHEAPSTATE_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENHEAPSTATE_HPP

#include "gc/numagen/base/numaGenPhase.hpp"
#include "gc/numagen/policy/numaGenCollectionSet.hpp"
#include "gc/numagen/policy/numaGenEarlyPausePolicy.hpp"
#include "gc/numagen/policy/numaGenRequests.hpp"

// A snapshot of the heap, as the policies see it.
struct NumaGenHeapState {
  NumaGenPhase phase;
  NumaGenRequests pending;
  const NumaGenCollectionSet* collection_set;
  uint sorted_groups = 0;
  size_t used = 0;
  size_t eden = 0;

  // WhiteBox tests stop a marking at its breakpoints, and then nothing else may start or advance one.
  bool is_controlled_by_test = false;

  NumaGenEarlyPausePolicy::State pools = {}; // What the program and its monitors can see. Not for a step.
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENHEAPSTATE_HPP
