// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEdenEconomy.hpp"
#include "gc/numagen/policy/numaGenRangeEconomy.hpp"
#include "logging/log.hpp"

// About half a cache miss. A loop of independent misses pays a whole one, since they no longer overlap.
static const double SecondsPerRange = 50.0 / NANOUNITS;

// A range of this length saves more time in evacuation than it costs any thread.
static const size_t ProfitableRangeBytes = 4 * NumaGenRangeEconomy::ShortestBytes;

// The last cycle decides, unless next to nothing was born old in it. A bulk load is thus soon forgotten.
static const double EarlierCycleWeight = 1.0 / 16;

void NumaGenRangeEconomy::record_pause(size_t pretenured, double sum_of_squares, double mutator_seconds) {
  if (mutator_seconds > 0) {
    _bytes += static_cast<double>(pretenured);
    _weighted_rates += sum_of_squares / mutator_seconds;
  }
}

// Each step up voids the forecast of reuse, so the length changes only when it is wrong by a factor of two.
bool NumaGenRangeEconomy::choose() {
  if (_bytes == 0) {
    return false;
  }
  const double bytes_per_second = _weighted_rates / _bytes;
  const double tolerable = bytes_per_second * SecondsPerRange / NumaGenEdenEconomy::ToleratedLoss;
  const size_t before = _min_bytes;
  while (_min_bytes < ProfitableRangeBytes && tolerable >= static_cast<double>(2 * _min_bytes)) {
    _min_bytes *= 2;
  }
  while (_min_bytes > ShortestBytes && tolerable <= static_cast<double>(_min_bytes) / 2) {
    _min_bytes /= 2;
  }
  log_debug(gc, ergo)("Free ranges need %zu bytes: a thread pretenures %.1fM/s", _min_bytes, bytes_per_second / M);
  _bytes *= EarlierCycleWeight;
  _weighted_rates *= EarlierCycleWeight;
  return _min_bytes > before;
}
