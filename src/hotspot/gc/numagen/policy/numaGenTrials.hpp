// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENTRIALS_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENTRIALS_HPP

#include "utilities/globalDefinitions.hpp"

// Divides what one thread allocates into short trials and long stretches between them. In a trial, no object is born
// old, and each TLAB is short, so that the object which does not fit is a sample. It sees only numbers.
//
// Sampling at other times would prove any decision right: a dead old object keeps all that it refers to alive.
class NumaGenTrials {
  static const size_t PeriodBytes = 8 * M;
  static const size_t TrialBytes = PeriodBytes / 32;
  static const size_t SamplesPerTrial = 8;

  unsigned int _random;
  uint64_t _switch_at;
  bool _is_on = false;

  size_t random_below(size_t limit);

public:
  static const size_t MeanTlabBytes = TrialBytes / SamplesPerTrial;

  // How much allocation a sample stands for.
  static const size_t BytesPerSample = PeriodBytes / SamplesPerTrial;

  // The first trial comes at a random point, so that short-lived threads have their share.
  explicit NumaGenTrials(unsigned int seed);

  bool is_on() const { return _is_on; }

  // The total is all that the thread has ever allocated.
  void advance(uint64_t total_bytes);

  // Random in a trial, or the samples would fall in step with a program's loop.
  size_t max_tlab_bytes();
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENTRIALS_HPP
