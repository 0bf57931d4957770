// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenEarlyPausePolicy.hpp"

// A reference without a queue is cleared too in the end, after this many times the largest eden.
static const size_t EdensBetweenForcedPauses = 48;

// How late a threshold's warning may be, as a part of the heap. It also keeps pauses apart near the threshold.
static const size_t MarginsPerHeap = 50;

size_t NumaGenEarlyPausePolicy::margin() const {
  return _settings.max_heap / MarginsPerHeap;
}

// Zero if the last full pause has given the warning.
size_t NumaGenEarlyPausePolicy::full_pause_threshold(const State& state) const {
  return _live < state.collection_threshold ? MAX2(state.collection_threshold, _live + margin()) : 0;
}

bool NumaGenEarlyPausePolicy::should_be_full(const State& state) const {
  const size_t threshold = full_pause_threshold(state);
  return threshold != 0 && state.old >= threshold;
}

bool NumaGenEarlyPausePolicy::passes_threshold(const State& state, size_t added, size_t by) const {
  const auto passes = [&](size_t threshold) { return state.old < threshold && state.old + added >= threshold + by; };
  return passes(state.usage_threshold) || passes(full_pause_threshold(state));
}

const char* NumaGenEarlyPausePolicy::reason_to_pause(const State& state) const {
  if ((_has_young_watchers ? state.allocated : state.watched) >= state.eden_budget) {
    return "references or weak handles are waiting";
  }
  // A leak may begin at any time, so past survival says nothing about this eden.
  if (passes_threshold(state, state.survivors + state.eden, margin()) || should_be_full(state)) {
    return "live data may have passed a threshold";
  }
  if (state.allocated >= EdensBetweenForcedPauses * _settings.max_eden) {
    return "there has been none for long";
  }
  return nullptr;
}

void NumaGenEarlyPausePolicy::record_pause(size_t used_after, bool is_full, bool has_young_watchers) {
  // The JDK's start-up leaves some in every program.
  _has_young_watchers = has_young_watchers && _has_paused;
  _has_paused = true;
  _live = is_full ? used_after : _live;
}
