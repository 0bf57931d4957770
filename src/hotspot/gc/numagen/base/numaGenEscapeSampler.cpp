// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenEscapeSampler.hpp"
#include "runtime/os.hpp"

// Of the time between two samples to the time that one takes.
static const jlong MinSpacing = 100;
static const jlong MaxSpacing = 4 * MinSpacing;

size_t NumaGenEscapeSampler::next_distance() {
  _random = static_cast<unsigned int>(os::next_random(_random));
  return _interval / 2 + _random % _interval;
}

size_t NumaGenEscapeSampler::weigh(size_t bytes) {
  size_t weight = 0;
  for (_bytes_to_next_point -= static_cast<ssize_t>(bytes); _bytes_to_next_point < 0; weight += _interval) {
    _bytes_to_next_point += static_cast<ssize_t>(next_distance());
  }
  return weight;
}

void NumaGenEscapeSampler::record_sample(jlong start_nanos, jlong end_nanos) {
  const jlong cost = end_nanos - start_nanos;
  const jlong spacing = start_nanos - _last_sample_nanos;
  _last_sample_nanos = end_nanos;
  if (spacing < MinSpacing * cost && _interval < MaxInterval) {
    _interval *= 2;
  } else if (spacing > MaxSpacing * cost && _interval > MinInterval) {
    _interval /= 2;
  } else {
    return;
  }
  // The next point must have been placed by the interval that will be its weight.
  _bytes_to_next_point = static_cast<ssize_t>(next_distance());
}
