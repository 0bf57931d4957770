// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENNAMES_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENNAMES_HPP

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/shared/gcCause.hpp"
#include "memory/allStatic.hpp"

// What monitors are told that things are called. Many of them know only the stock collectors' names.
class NumaGenNames : AllStatic {
public:
  static const char* young_collector() { return NumaGenG1Names ? "G1 Young Generation" : "NumaGen Young"; }
  static const char* full_collector() { return NumaGenG1Names ? "G1 Old Generation" : "NumaGen Full"; }
  static const char* concurrent_collector() {
    return NumaGenG1Names ? "G1 Concurrent GC" : "NumaGen Concurrent Cycles";
  }

  static const char* eden_pool() { return NumaGenG1Names ? "G1 Eden Space" : "NumaGen Eden Space"; }
  static const char* survivor_pool() { return NumaGenG1Names ? "G1 Survivor Space" : "NumaGen Survivor Space"; }
  static const char* old_pool() { return NumaGenG1Names ? "G1 Old Gen" : "NumaGen Old Gen"; }

  static GCCause::Cause cause(GCCause::Cause cause, bool is_full) {
    if (!NumaGenG1Names || cause != GCCause::_allocation_failure) {
      return cause;
    }
    return is_full ? GCCause::_g1_compaction_pause : GCCause::_g1_inc_collection_pause;
  }
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENNAMES_HPP
