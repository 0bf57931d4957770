// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenPacer.hpp"

// What each earlier pause still counts for in the rate.
static const double Decay = 0.75;

// For rates and times that turn out higher than measured. Beyond it, pauses help with the marking.
static const double Margin = 1.25;

// Old data that has not grown by this part of its allowance is not worth marking again.
static const size_t GrowthStepsPerAllowance = 16;

void NumaGenPacer::record_pause(double seconds, size_t tenured, size_t old_after, bool has_collected_old) {
  _recent_tenured = _recent_tenured * Decay + static_cast<double>(tenured);
  _recent_seconds = _recent_seconds * Decay + seconds;
  _last_tenured = tenured;
  _lowest_old = has_collected_old ? old_after : MIN2(_lowest_old, old_after);
}

// Too low an estimate may cost a full pause, so it rises at once and falls slowly.
void NumaGenPacer::record_marking(double seconds) {
  _marking_seconds = MAX2(seconds, (_marking_seconds + seconds) / 2);
}

// It is taken to have been half done.
void NumaGenPacer::record_lost_race(double seconds) {
  _marking_seconds = MAX2(_marking_seconds, 2 * seconds);
}

double NumaGenPacer::tenured_per_second() const {
  return _recent_seconds == 0 ? 0 : _recent_tenured / _recent_seconds;
}

// The pause that starts a marking tenures too.
size_t NumaGenPacer::runway() const {
  return static_cast<size_t>(Margin * tenured_per_second() * _marking_seconds) + _last_tenured;
}

size_t NumaGenPacer::trigger(const State& state) const {
  if (!_settings.is_adaptive) {
    return _settings.initial_trigger;
  }
  const size_t in_time = state.ceiling - MIN2(state.ceiling, runway());
  const size_t wanted = MIN2(state.limit, _marking_seconds == 0 ? MIN2(in_time, _settings.initial_trigger) : in_time);
  const size_t has_grown = _lowest_old == 0 ? 0 : _lowest_old + (state.limit - state.live) / GrowthStepsPerAllowance;
  return MAX2(wanted, has_grown);
}

size_t NumaGenPacer::shortfall(const State& state) const {
  const size_t old_by_then = state.old + runway();
  return old_by_then - MIN2(old_by_then, state.limit);
}
