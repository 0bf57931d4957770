// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENPAGECENSUS_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENPAGECENSUS_HPP

#include "memory/allocation.hpp"
#include "memory/memRegion.hpp"
#include "utilities/growableArray.hpp"

// Where the kernel really has some memory. It asks about evenly spaced pages, and scales up.
class NumaGenPageCensus : public StackObj {
  GrowableArray<size_t> _bytes; // By the kernel's node id.

public:
  NumaGenPageCensus(const GrowableArrayView<MemRegion>& ranges, size_t max_pages);

  size_t bytes_on(int node_id) const { return node_id < _bytes.length() ? _bytes.at(node_id) : 0; }
  size_t resident_bytes() const;

  // Calls function(int node_id, size_t bytes) for each node that has some of the memory.
  template <typename Function>
  void for_each(Function function) const {
    for (int id = 0; id < _bytes.length(); id++) {
      if (_bytes.at(id) != 0) {
        function(id, _bytes.at(id));
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENPAGECENSUS_HPP
