// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENRANGEALLOCATOR_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENRANGEALLOCATOR_HPP

#include "gc/numagen/pretenuring/numaGenFreeLists.hpp"

// One thread's hold on the free ranges of one chunk, which lasts until the next pause at most. It uses as much of them
// as it has credit for, since they count as eden.
class NumaGenRangeAllocator {
  NumaGenFreeRanges _ranges;
  uint _node = 0;
  size_t _credit_words = 0;
  NumaGenFreeLists::Usage _usage;

  void return_ranges();

public:
  // Whether it has ranges of that node, or can get some.
  bool find_ranges(uint node);

  size_t credit_words() const { return _credit_words; }
  void add_credit(size_t words) { _credit_words += words; }

  // Memory in which an object fits, marked if a marking is under way. Empty without such a range, or without credit.
  MemRegion allocate(size_t words);
  void count_born(size_t bytes) { _usage.born += bytes; }

  // For a pause or the thread's exit. The thread has pretenured so much since the last pause, in ranges or not.
  void surrender(size_t pretenured_bytes);
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENRANGEALLOCATOR_HPP
