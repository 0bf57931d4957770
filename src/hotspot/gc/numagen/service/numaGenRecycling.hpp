// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENRECYCLING_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENRECYCLING_HPP

#include "gc/numagen/service/numaGenStatistics.hpp"

// Adds up the bytes that local collections have freed, until there are enough to report. It sees only numbers.
class NumaGenRecycling {
  NumaGenStatistics::Turnover _turnover = {};
  size_t _eden = 0;
  size_t _unreported = 0;

  static uint64_t excess(uint64_t value, uint64_t base) { return value - MIN2(value, base); }

public:
  // Returns all that is unreported, or zero if that is less than the minimum.
  size_t take(const NumaGenStatistics::Turnover& now, size_t eden, size_t minimum) {
    // What has died in a chunk that was then handed to the eden is not free. It shows as the eden's growth.
    const uint64_t reused = excess(now.allocated + _eden, _turnover.allocated + eden);
    const uint64_t freed = MIN2(reused, excess(now.died_locally, _turnover.died_locally));
    _unreported += freed;
    _turnover = now;
    _eden = eden;

    const size_t taken = _unreported >= minimum ? _unreported : 0;
    _unreported -= taken;
    return taken;
  }

  void record_empty_eden() { _eden = 0; }
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENRECYCLING_HPP
