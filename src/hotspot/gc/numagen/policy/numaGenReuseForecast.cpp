// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenReuseForecast.hpp"
#include "logging/log.hpp"

#include <math.h>

// The shares follow a change in the program while old data grows by this part of the heap.
static const size_t ReuseWindowsPerHeap = 64;

// A program may stop pretenuring at any time. So an eighth of old data's room is always in free chunks.
static const double MaxReusingShare = 0.875;

void NumaGenReuseForecast::RecentShare::add(size_t part, size_t whole, size_t window) {
  const double kept = exp(-static_cast<double>(whole) / static_cast<double>(window));
  _part = _part * kept + static_cast<double>(part);
  _whole = _whole * kept + static_cast<double>(whole);
}

size_t NumaGenReuseForecast::Outlook::reused(size_t garbage, size_t free) const {
  return static_cast<size_t>(MIN2(yield * static_cast<double>(garbage), per_free_byte * static_cast<double>(free)));
}

NumaGenReuseForecast::NumaGenReuseForecast(size_t max_heap) : _window(max_heap / ReuseWindowsPerHeap) {}

// While ranges are left, only what was born in them counts: they may be too short, or on another node.
void NumaGenReuseForecast::record_pause(const Usage& usage, size_t growth, size_t pretenured, size_t eden) {
  const bool had_ranges = _cycle.listed > _cycle.passed + usage.passed;
  _cycle.add(usage);
  _filled.add(usage.born, usage.passed, _window);
  _reusing.add(had_ranges ? usage.born : pretenured, growth, _window);
  // Sites that wake up again begin with survivors, for which ranges are no room. A heap's worth counts as a window.
  if (pretenured == 0) {
    _reusing.add(0, eden / ReuseWindowsPerHeap, _window);
  }
  if (_cycle.passed != 0) {
    log_debug(gc, ergo)(
        "Free ranges: %zuK of %zuK passed, %.2f of them filled. Old data grew by %zuK, %zuK born old, %zuK in ranges",
        _cycle.passed / K, _cycle.listed / K, filled_share(), growth / K, pretenured / K, usage.born / K);
  }
}

double NumaGenReuseForecast::last_found_share() const {
  return _garbage == 0 ? _found_share
                       : static_cast<double>(MIN2(_cycle.found, _garbage)) / static_cast<double>(_garbage);
}

void NumaGenReuseForecast::start_cycle(size_t garbage, size_t evacuated) {
  _found_share = last_found_share();
  _garbage = garbage;
  _staying_garbage = garbage - MIN2(garbage, evacuated);
  _cycle = {};
}

void NumaGenReuseForecast::forget_found_share() {
  _found_share = 0;
  _garbage = 0;
}

double NumaGenReuseForecast::per_free_byte() const {
  const double share = MIN2(_reusing.value_or(0), MaxReusingShare);
  return share / (1 - share);
}

size_t NumaGenReuseForecast::reusable(size_t free, bool is_scrubbing) const {
  const size_t expected = is_scrubbing ? static_cast<size_t>(_found_share * static_cast<double>(_staying_garbage)) : 0;
  const size_t listed = MAX3(_cycle.listed, expected, _cycle.passed);
  return Outlook{filled_share(), per_free_byte()}.reused(listed - _cycle.passed, free);
}
