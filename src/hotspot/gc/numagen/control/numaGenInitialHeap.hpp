// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENINITIALHEAP_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENINITIALHEAP_HPP

#include "memory/allStatic.hpp"
#include "memory/memRegion.hpp"

class NumaGenWorkers;
struct NumaGenCensus;

// Prepares the heap's memory while the VM starts.
class NumaGenInitialHeap : AllStatic {
public:
  // For AlwaysPreTouch. Each worker takes its own node's memory first.
  static void pretouch(NumaGenWorkers* workers);

  // The objects of the CDS archive have been loaded into what was taken as one large object. They become old data.
  static void adopt_archive(MemRegion archive_space, NumaGenCensus* census);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENINITIALHEAP_HPP
