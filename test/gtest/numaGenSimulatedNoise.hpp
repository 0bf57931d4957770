// SPDX-License-Identifier: GPL-2.0-only

#ifndef GTEST_GC_NUMAGEN_NUMAGENSIMULATEDNOISE_HPP
#define GTEST_GC_NUMAGEN_NUMAGENSIMULATEDNOISE_HPP

#include "runtime/os.hpp"

// The same seed gives the same simulation.
class NumaGenSimulatedNoise {
  unsigned int _state;

public:
  explicit NumaGenSimulatedNoise(unsigned int seed) : _state(seed * 7919 + 12345) {}

  double between(double low, double high) {
    _state = static_cast<unsigned int>(os::next_random(_state));
    return low + (high - low) * _state / max_jint;
  }
};

#endif // GTEST_GC_NUMAGEN_NUMAGENSIMULATEDNOISE_HPP
