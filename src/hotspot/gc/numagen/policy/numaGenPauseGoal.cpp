// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenPauseGoal.hpp"

// Until a pause has been timed, the whole eden is taken to survive, at this price.
static const double SecondsPerUntimedByte = 1.0 / G;

// The rest of the goal is for pauses that take longer than predicted, and for finishing a marking.
static const double AimedShareOfGoal = 0.5;

// With less, the clock shows little but the waking of workers.
static const size_t MinTellingWork = 1 * M;

// Copying costs several times as much in fresh memory as in used memory, and a growing heap has both by turns.
static const double PausesWithWorstPrice = 8;

// Threads need a few chunks each, however seldom they allocate.
static const size_t MinEden = 2 * M;

static size_t bytes_at_most(double bytes, size_t limit) {
  return bytes < static_cast<double>(limit) ? static_cast<size_t>(bytes) : limit;
}

// Too low an estimate breaks the goal, so it rises at once and falls slowly.
static void follow(double* estimate, double sample, double remembered_pauses = 2) {
  *estimate = MAX2(sample, *estimate + (sample - *estimate) / remembered_pauses);
}

NumaGenPauseGoal::NumaGenPauseGoal(double goal_seconds, size_t max_eden, size_t max_first_eden)
  : _goal(goal_seconds),
    _max_eden(max_eden),
    _tracing_allowance(AimedShareOfGoal * goal_seconds),
    _seconds_per_eden_byte(SecondsPerUntimedByte),
    _seconds_per_young_byte(SecondsPerUntimedByte),
    _worst_seconds_per_young_byte(SecondsPerUntimedByte),
    _seconds_per_old_byte(SecondsPerUntimedByte) {
  _eden_limit = above_floor(_tracing_allowance / SecondsPerUntimedByte, MIN2(max_first_eden, max_eden));
}

size_t NumaGenPauseGoal::above_floor(double bytes, size_t limit) const {
  return MAX3(MinEden, static_cast<size_t>(_eden_floor), bytes_at_most(bytes, limit));
}

// What the program would have allocated during the pause, up to a small eden.
static double eden_that_outlasts(const NumaGenPauseGoal::Pause& pause) {
  const double small = NumaGenPauseGoal::SmallEden;
  const double byte_seconds = static_cast<double>(pause.eden) * pause.seconds;
  return byte_seconds < small * pause.mutator_seconds ? byte_seconds / pause.mutator_seconds : small;
}

void NumaGenPauseGoal::record(const Pause& pause) {
  // If the roots alone break the goal, ever smaller edens would only multiply such pauses.
  const double fixed = pause.seconds - pause.tracing_seconds;
  _tracing_allowance = MAX2(AimedShareOfGoal * _goal - fixed, fixed / 2);

  // One trace does both kinds of work, so its time is divided as it was predicted.
  const double young = _seconds_per_young_byte * static_cast<double>(pause.young_work);
  const double old = _seconds_per_old_byte * static_cast<double>(pause.old_work);
  const double young_share = old == 0 ? 1 : young / (young + old);
  if (pause.young_work >= MinTellingWork) {
    const double price = pause.tracing_seconds * young_share / static_cast<double>(pause.young_work);
    follow(&_seconds_per_young_byte, price);
    follow(&_worst_seconds_per_young_byte, price, PausesWithWorstPrice);
  }
  if (pause.old_work >= MinTellingWork) {
    follow(&_seconds_per_old_byte, pause.tracing_seconds * (1 - young_share) / static_cast<double>(pause.old_work));
  }
  if (pause.eden != 0) {
    record_eden(pause, pause.tracing_seconds * young_share);
  }
}

void NumaGenPauseGoal::record_eden(const Pause& pause, double young_seconds) {
  const double at_worst = MAX2(young_seconds, _worst_seconds_per_young_byte * static_cast<double>(pause.young_work));
  follow(&_seconds_per_eden_byte, at_worst / static_cast<double>(pause.eden));
  follow(&_eden_floor, eden_that_outlasts(pause));
  // A small eden says too little about a large one to raise the limit.
  const size_t proven = MAX2(_eden_limit, 2 * MIN2(pause.eden, _eden_limit));
  _eden_limit = above_floor(_tracing_allowance / _seconds_per_eden_byte, MIN2(proven, _max_eden));
}

size_t NumaGenPauseGoal::young_work() const {
  return bytes_at_most(_tracing_allowance / _worst_seconds_per_young_byte, SIZE_MAX);
}

size_t NumaGenPauseGoal::old_work_beside(size_t eden) const {
  const double young = _seconds_per_eden_byte * static_cast<double>(eden);
  return bytes_at_most(MAX2(_tracing_allowance - young, _tracing_allowance / 4) / _seconds_per_old_byte, SIZE_MAX);
}

size_t NumaGenPauseGoal::eden_limit_beside(size_t old_work, size_t leeway, double survival) const {
  const double halves = _seconds_per_old_byte * static_cast<double>(old_work) / (_tracing_allowance / 2);
  double bytes = _tracing_allowance * (1 - MIN2(halves, 1.0) / 2) / _seconds_per_eden_byte;
  if (halves > 1) {
    bytes = MIN2(bytes, static_cast<double>(leeway) / halves / FreedPerSurvivor / survival);
  }
  return above_floor(bytes, _eden_limit);
}
