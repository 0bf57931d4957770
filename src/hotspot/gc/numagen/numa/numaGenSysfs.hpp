// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENSYSFS_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENSYSFS_HPP

#include "gc/numagen/numa/numaGenIdSet.hpp"
#include "memory/allStatic.hpp"
#include "utilities/growableArray.hpp"

class NumaGenMachine;

// What the kernel tells through files. That needs neither libnuma nor a privilege.
class NumaGenSysfs : AllStatic {
public:
  static const int NoNode = -1;

  // A kernel or container that shows no nodes counts as one node with everything.
  static void read_machine(NumaGenMachine* machine);

  // The nodes that have memory, and that the cpuset allows.
  static NumaGenIdSet allowed_memory_nodes(const NumaGenMachine& machine);

  struct Memory {
    size_t free_bytes;
    size_t clean_cache_bytes;
  };
  static Memory memory_of(int node_id);

  // The node's free memory in explicit large pages of this size.
  static size_t free_large_page_bytes(int node_id, size_t page_bytes);

  // With less free memory than this, the kernel may turn to other nodes. Reading it is slow with many CPUs.
  static size_t watermark_bytes(int node_id);

  // How much of RLIMIT_SIGPENDING all the user's processes have taken.
  static size_t queued_signals();

  // Gives the node's id for each of this process's pages that is in memory, and NoNode for any other.
  static void find_resident_pages(const GrowableArrayView<void*>& pages, int node_id, int* node_ids);

  static bool has_system_call_filter();

  // Whether the kernel migrates pages by itself. False if it does not say.
  static bool read_balancing(bool* is_on);

  // False if there is no such network or block device. A virtual one has NoNode.
  static bool find_device(const char* name, int* node_id);
  static void print_devices_on(outputStream* st);
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENSYSFS_HPP
