// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentPolicy.hpp"

// Rough prices of each kind of work.
static const double NanosPerCycle = 100000;
static const double NanosPerHandshake = 1000;
static const double NanosPerScannedFrame = 60;
static const double NanosPerObject = 8;
static const double NanosPerReference = 1;
static const double NanosPerShadingCall = 10;

static const double MaxSeconds = 0.02;

// Of each processor's time, and of the one marker's.
static const double ShareOfProcessor = 0.04;
static const double MaxShare = 0.5;

// Cycles try to hold the eden to this part of its budget, and let it grow by a quarter of that at least.
static const size_t GoalsPerBudget = 12;
static const size_t MinGoalBytes = 16 * M;

static const uint MaxEdensToSkip = 64;

double NumaGenConcurrentWork::seconds() const {
  return (NanosPerCycle + static_cast<double>(handshakes) * NanosPerHandshake +
          static_cast<double>(frames) * NanosPerScannedFrame + static_cast<double>(objects) * NanosPerObject +
          static_cast<double>(references) * NanosPerReference +
          static_cast<double>(shading_calls) * NanosPerShadingCall) /
         NANOSECS_PER_SEC;
}

bool NumaGenConcurrentWork::is_excessive() const {
  return seconds() > MaxSeconds;
}

NumaGenConcurrentPolicy::NumaGenConcurrentPolicy(const Settings& settings, size_t eden_budget)
  : _settings(settings), _eden_budget(eden_budget) {
  set_trigger(0, 0);
}

size_t NumaGenConcurrentPolicy::goal() const {
  return MAX2(_eden_budget / GoalsPerBudget, MIN2(MinGoalBytes, _eden_budget / 2));
}

bool NumaGenConcurrentPolicy::wants_dense_chunks() const {
  return _trigger != Never && _retained > goal();
}

void NumaGenConcurrentPolicy::set_trigger(size_t eden, size_t step) {
  if (!_settings.is_enabled) {
    return;
  }
  if (_settings.is_stressed) {
    _trigger = eden + NumaGenChunkBytes;
    return;
  }
  // A cycle that starts later would only delay the pause.
  const size_t trigger = MAX2(_has_paused || _cycles > 0 ? goal() : goal() / 2, eden + MAX2(step, goal() / 4));
  _trigger = _edens_to_skip == 0 && trigger <= _eden_budget / 4 * 3 ? trigger : Never;
}

void NumaGenConcurrentPolicy::record_cycle(const Cycle& cycle) {
  _cycles++;
  _freed += cycle.freed;
  _retained = MAX2(cycle.eden_after, _retained - _retained / 16);
  const double share = _settings.is_stressed ? MaxShare : MIN2(ShareOfProcessor * _settings.processors, MaxShare);
  _rest_seconds = prefers_pause() ? 0 : cycle.cost_seconds * (1 / share - 1);

  // Growing in proportion bounds the number of cycles that find nothing to free.
  set_trigger(cycle.eden_after, cycle.is_complete ? cycle.eden_after / 8 : cycle.eden_after);
}

void NumaGenConcurrentPolicy::record_pause(size_t eden_before, size_t next_eden_budget) {
  // Cycles pay if they at least halve the number of pauses. An early pause says nothing against them.
  if (_cycles > 0 && _freed >= _eden_budget) {
    _next_edens_to_skip = 1;
  } else if (_cycles > 0 && eden_before >= _eden_budget / 4 * 3) {
    _edens_to_skip = _next_edens_to_skip;
    _next_edens_to_skip = MIN2(2 * _next_edens_to_skip, MaxEdensToSkip);
  } else if (_edens_to_skip > 0) {
    _edens_to_skip--;
  }
  _has_paused = true;
  _cycles = 0;
  _freed = 0;
  _eden_budget = next_eden_budget;
  set_trigger(0, 0);
}
