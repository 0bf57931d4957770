// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENLIBNUMA_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENLIBNUMA_HPP

#include "gc/numagen/numa/numaGenIdSet.hpp"
#include "memory/allStatic.hpp"
#include "utilities/growableArray.hpp"

// The kernel's memory policies, through libnuma. HotSpot's own binding is of no
// use here: it is off in set-ups that NumaGen serves, such as one memory node or
// different nodes for CPUs and memory, and interleaves every commit when it is on.
class NumaGenLibnuma : AllStatic {
public:
  // The values are the kernel's.
  enum class Mode { Default = 0, Preferred = 1, Bind = 2, Interleave = 3, Local = 4, PreferredMany = 5 };

  // Returns null, or why memory cannot be bound.
  static const char* load();

  // The policy that the process was started with, as by numactl.
  static Mode process_policy(NumaGenIdSet* node_ids);

  // This affects only pages that are touched afterwards. A failure costs locality and nothing else.
  static void set_policy(void* start, size_t bytes, Mode mode, const NumaGenIdSet& node_ids);

  // Prefers these nodes, and moves any page that is on another. One that finds no room stays.
  static void move_to(void* start, size_t bytes, const NumaGenIdSet& node_ids);

  // Undoes any policy but that of the process.
  static void reset_policy(void* start, size_t bytes);

  // Binds the memory to these nodes, and moves any page that is on another. False if they lack the room.
  static bool try_confine(void* start, size_t bytes, const NumaGenIdSet& node_ids);

  // Gives the id of each page's node, or a negative number if it is untouched or the kernel will not say.
  static void find_pages(const GrowableArrayView<void*>& pages, int* node_ids);
  static bool can_locate_pages();

  // Moves the pages that have been touched, and changes no policy. The kernel drops cached files to make room.
  static void move_pages(char* start, size_t bytes, size_t page_bytes, int node_id);
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENLIBNUMA_HPP
