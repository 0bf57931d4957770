// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENESCAPESAMPLER_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENESCAPESAMPLER_HPP

#include "utilities/globalDefinitions.hpp"

// Picks which of one thread's publications the escape profile records. Sample
// points lie at random distances in the stream of published bytes, so that no
// periodic program can hide between them. It sees only numbers.
class NumaGenEscapeSampler {
  uint _interval = MinInterval; // The mean distance between points.
  unsigned int _random = 1;
  ssize_t _bytes_to_next_point = 0;
  jlong _last_sample_nanos = 0;

  size_t next_distance();

public:
  static const uint MinInterval = 256;
  static const uint MaxInterval = 1 * G;

  // How many bytes a publication of this size stands for, or zero if it is not a sample.
  size_t weigh(size_t bytes);

  // Spaces the samples so that they take under a hundredth of the thread's time.
  void record_sample(jlong start_nanos, jlong end_nanos);
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENESCAPESAMPLER_HPP
