// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEarlyPausePolicy.hpp"

// A reference without a queue is cleared too in the end, after this many times the largest eden.
static const size_t EdensBetweenForcedPauses = 48;

// How late a threshold's warning may be, as a part of the heap. It also keeps pauses apart near the threshold.
static const size_t MarginsPerHeap = 50;
static const size_t HelpingPausesPerMargin = 4;

size_t NumaGenEarlyPausePolicy::margin() const {
  return _settings.max_heap / MarginsPerHeap;
}

// Zero if the last collection of old data has given the warning.
size_t NumaGenEarlyPausePolicy::collection_threshold(const State& state) const {
  return _live < state.collection_threshold ? MAX2(state.collection_threshold, _live + margin() / 2) : 0;
}

bool NumaGenEarlyPausePolicy::should_collect_old(const State& state) const {
  const size_t threshold = collection_threshold(state);
  return threshold != 0 && state.old >= threshold;
}

bool NumaGenEarlyPausePolicy::passes_threshold(const State& state, size_t added, size_t by) const {
  const auto passes = [&](size_t threshold, size_t excess) {
    return state.old < threshold && state.old + added >= threshold + excess;
  };
  // The marking that the second one starts makes its warning later still.
  return passes(state.usage_threshold, by) || passes(collection_threshold(state), by / 2);
}

const char* NumaGenEarlyPausePolicy::reason_to_pause(const State& state) const {
  if ((_has_young_watchers ? state.allocated : state.watched) >= state.eden_budget) {
    return "references or weak handles are waiting";
  }
  const bool wants_old_work = state.is_marking
                                  ? is_warning_overdue(state) && state.eden >= margin() / HelpingPausesPerMargin
                                  : should_collect_old(state);
  // A leak may begin at any time, so past survival says nothing about this eden.
  if (passes_threshold(state, state.survivors + state.eden, margin()) || wants_old_work) {
    return "live data may have passed a threshold";
  }
  if (state.allocated >= EdensBetweenForcedPauses * _settings.max_eden) {
    return "there has been none for long";
  }
  return nullptr;
}

void NumaGenEarlyPausePolicy::record_marking(size_t old_after) {
  _may_leak = 2 * old_after > _live + _old;
  _live = old_after;
}

void NumaGenEarlyPausePolicy::record_pause(size_t old_after, bool is_full, bool has_young_watchers) {
  // The JDK's start-up leaves some in every program.
  _has_young_watchers = has_young_watchers && _has_paused;
  _has_paused = true;
  _old = old_after;
  _live = is_full ? old_after : _live;
  _may_leak = _may_leak || is_full;
}
