// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenTrials.hpp"
#include "runtime/os.hpp"

NumaGenTrials::NumaGenTrials(unsigned int seed) : _random(seed), _switch_at(random_below(PeriodBytes)) {}

size_t NumaGenTrials::random_below(size_t limit) {
  _random = static_cast<unsigned int>(os::next_random(_random));
  return _random % limit;
}

void NumaGenTrials::advance(uint64_t total_bytes) {
  if (total_bytes >= _switch_at) {
    _is_on = !_is_on;
    _switch_at = total_bytes + (_is_on ? TrialBytes : PeriodBytes - TrialBytes);
  }
}

size_t NumaGenTrials::max_tlab_bytes() {
  return _is_on ? MeanTlabBytes / 2 + random_below(MeanTlabBytes) : SIZE_MAX;
}
