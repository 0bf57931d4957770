// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENRANGEECONOMY_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENRANGEECONOMY_HPP

#include "utilities/globalDefinitions.hpp"

// Finds how long a free range has to be. Short ranges spare pauses much evacuation, but each range costs its thread
// the same time. So the faster threads pretenure, the longer ranges have to be. Sizes are in bytes. It sees only
// numbers.
class NumaGenRangeEconomy {
  size_t _min_bytes = ShortestBytes;

  // Sums over recent cycles. Each thread's rate is weighted by its bytes.
  double _bytes = 0;
  double _weighted_rates = 0;

public:
  // In a shorter one, a new object would share most of its cache lines with strangers.
  static const size_t ShortestBytes = size_t(2) * DEFAULT_CACHE_LINE_SIZE;

  // So much was born old in this time. The squares are of each thread's part.
  void record_pause(size_t pretenured, double sum_of_squares, double mutator_seconds);

  // For the marking that is starting. Returns whether some ranges that were long enough no longer are.
  bool choose();

  size_t min_bytes() const { return _min_bytes; }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENRANGEECONOMY_HPP
