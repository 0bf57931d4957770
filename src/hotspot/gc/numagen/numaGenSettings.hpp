// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMAGENSETTINGS_HPP
#define SHARE_GC_NUMAGEN_NUMAGENSETTINGS_HPP

#include "gc/numagen/concurrent/numaGenConcurrentPolicy.hpp"
#include "gc/numagen/global/numaGenHeapSizing.hpp"
#include "gc/numagen/global/numaGenWorkerCount.hpp"
#include "gc/numagen/local/numaGenLocalPolicy.hpp"
#include "memory/allStatic.hpp"

// Translates flags for the policies, which read none.
class NumaGenSettings : AllStatic {
public:
  // Stops the VM if NumaGenLocalHeaps is invalid.
  static NumaGenLocalPolicy::Settings for_local_heaps();
  static NumaGenHeapSizing::Settings for_heap_sizing();
  static NumaGenWorkerCount::Settings for_workers();
  static NumaGenConcurrentPolicy::Settings for_concurrent_cycles();

  // A running program can change this, so it must not be kept.
  static double max_free_share();
};

#endif // SHARE_GC_NUMAGEN_NUMAGENSETTINGS_HPP
