// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENHUGEPAGES_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENHUGEPAGES_HPP

#include "memory/allStatic.hpp"
#include "utilities/globalDefinitions.hpp"

// Transparent huge pages for a VM whose user has not asked for or against them, on a kernel that waits to be asked.
// Asking for the whole heap would make small programs larger, and let any page fault wait for the kernel's compaction.
class NumaGenHugePages : AllStatic {
public:
  static const size_t PageBytes = 2 * M;

  static bool are_wanted();

  // For memory that is about to be touched all over, at start-up.
  static void request(void* start, size_t bytes);

  // Replaces the small pages of one huge page, if the kernel can. The contents stay, and so does the node.
  // Whoever uses the page or takes a fault meanwhile waits for the copy, but not for the compaction.
  static bool try_collapse(void* page);
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENHUGEPAGES_HPP
