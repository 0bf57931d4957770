// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENFUTURETHREADS_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENFUTURETHREADS_HPP

#include "gc/numagen/numa/numaGenSpreader.hpp"

// Guesses where threads will run, for memory that has to be given a node before any of them has asked for it.
class NumaGenFutureThreads : public StackObj {
  const NumaGenIdSet _cpus;
  NumaGenSpreader _spreader;
  uint _count = 0;

public:
  NumaGenFutureThreads();

  // Each node comes up in proportion to its allowed CPUs.
  uint next_node();
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENFUTURETHREADS_HPP
