// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENSETTINGS_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENSETTINGS_HPP

#include "gc/numagen/local/numaGenLocalPolicy.hpp"
#include "gc/numagen/migration/numaGenMigrationPolicy.hpp"
#include "gc/numagen/policy/numaGenDirector.hpp"
#include "gc/numagen/policy/numaGenWorkerCount.hpp"
#include "memory/allStatic.hpp"

// Translates flags for the policies, which read none.
class NumaGenSettings : AllStatic {
public:
  // Stops the VM if NumaGenLocalHeaps is invalid.
  static NumaGenLocalPolicy::Settings for_local_heaps();
  static NumaGenDirector::Settings for_director();
  static NumaGenWorkerCount::Settings for_workers();
  static NumaGenMigrationPolicy::Settings for_migration();

  // A running program can change these, so they must not be kept.
  static NumaGenDirector::Surroundings for_periodic_collections();
  static double max_free_share();
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENSETTINGS_HPP
