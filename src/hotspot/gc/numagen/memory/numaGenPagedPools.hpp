// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENPAGEDPOOLS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENPAGEDPOOLS_HPP

#include "gc/numagen/memory/numaGenChunkPools.hpp"

// Pools that give free chunks their pages before anyone needs them, and take the pages of unused granules away.
class NumaGenPagedPools : public NumaGenChunkPools {
  bool try_touch_on(uint node, size_t wanted, size_t max_count);
  bool try_drop(size_t granule, size_t first);
  void try_uncommit(size_t granule);

public:
  using NumaGenChunkPools::NumaGenChunkPools;

  // Touches a few more free chunks, unless so many have been touched already, or no others can be had.
  // The nodes get shares like those that they have taken since the demand was last forgotten.
  bool try_touch(size_t wanted, size_t max_count);
  void forget_demand();

  // How many granules try_touch() has looked at for the node.
  size_t searched_granules(uint node) const { return _pools[node]->searched_granules; }

  // The unused granules, highest first, without which at least this many chunks would stay committed.
  void find_surplus(size_t count, Granules* surplus) const;

  // Uncommits a granule, unless someone takes from it meanwhile. Its pages go first, one stride at a time and under no
  // lock. Between two it holds nothing and calls goes_on(), which may let a pause in.
  template <typename Function>
  void give_up(size_t granule, Function goes_on) {
    for (size_t end = end_chunk(granule); end > first_chunk(granule); end -= stride_chunks()) {
      if (_strides.has_pages(end - 1) && !(try_drop(granule, end - stride_chunks()) && goes_on())) {
        return;
      }
    }
    try_uncommit(granule);
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENPAGEDPOOLS_HPP
