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

// To arm, to scan twice and to disarm.
static const size_t MinHandshakesPerThread = 4;

// Of each processor's time, and of the one marker's.
static const double ShareOfProcessor = 0.04;
static const double MaxShare = 0.5;

// Cycles try to hold the eden to this part of its budget, and let it grow by a quarter of that at least.
static const size_t GoalsPerBudget = 16;
static const size_t MinGoalBytes = 16 * M;

static const uint FutileCyclesToBackOff = 4;
static const uint MaxEdensToSkip = 64;

// Tracing so many is a good part of a small cycle's cost.
static const size_t ManyLastingObjects = 20000;

// Pauses for their sake must stay rare. Each other pause earns one, up to this number.
static const uint MaxSparePauses = 2;

// A debug VM is several times slower, and would test little if its cycles were abandoned for that.
const jlong NumaGenConcurrentWork::MaxNanos = jlong(NOT_DEBUG(20) DEBUG_ONLY(200)) * NANOSECS_PER_MILLISEC;

const char* const NumaGenConcurrentWork::TooMuch = "too much work";

double NumaGenConcurrentWork::seconds() const {
  return (NanosPerCycle + static_cast<double>(handshakes) * NanosPerHandshake +
          static_cast<double>(frames) * NanosPerScannedFrame + static_cast<double>(objects) * NanosPerObject +
          static_cast<double>(references) * NanosPerReference +
          static_cast<double>(shading_calls) * NanosPerShadingCall) /
         NANOSECS_PER_SEC;
}

bool NumaGenConcurrentWork::is_too_much_to_begin(size_t threads, size_t root_handles) {
  NumaGenConcurrentWork work;
  work.handshakes = MinHandshakesPerThread * threads;
  work.objects = root_handles;
  return work.seconds() * NANOSECS_PER_SEC > static_cast<double>(MaxNanos);
}

NumaGenConcurrentPolicy::NumaGenConcurrentPolicy(const Settings& settings, size_t eden_budget)
  : _settings(settings), _eden_budget(eden_budget), _spare_pauses(MaxSparePauses) {
  set_trigger(0, 0);
}

size_t NumaGenConcurrentPolicy::goal() const {
  return MAX2(_eden_budget / GoalsPerBudget, MIN2(MinGoalBytes, _eden_budget / 2));
}

size_t NumaGenConcurrentPolicy::dense_from() const {
  return _trigger == Never ? Never : goal() / 2;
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
  _trigger = _prefers_pause || (_edens_to_skip == 0 && trigger <= _eden_budget / 4 * 3) ? trigger : Never;
}

void NumaGenConcurrentPolicy::record_cycle(const Cycle& cycle) {
  _cycles++;
  _freed += cycle.freed;
  const double share = _settings.is_stressed ? MaxShare : MIN2(ShareOfProcessor * _settings.processors, MaxShare);
  const bool should_tenure = cycle.lasting_objects >= ManyLastingObjects && _spare_pauses > 0;
  _prefers_pause = (!_has_paused || should_tenure) && !_settings.is_stressed;
  _has_found_too_much = cycle.was_too_much;
  _rest_seconds = _prefers_pause ? 0 : cycle.cost_seconds * (1 / share - 1);
  // Growing in proportion bounds the number of cycles that find nothing to free.
  _futile_cycles = cycle.freed == 0 ? _futile_cycles + 1 : 0;
  const size_t step =
      cycle.is_complete && _futile_cycles < FutileCyclesToBackOff ? cycle.eden_after / 8 : cycle.eden_after;
  set_trigger(cycle.eden_after, _prefers_pause ? 0 : step);
}

void NumaGenConcurrentPolicy::record_pause(size_t eden_before, size_t next_eden_budget) {
  // Cycles pay if they at least halve the number of pauses. An early pause says nothing against them.
  if (_cycles > 0 && _freed >= _eden_budget) {
    _next_edens_to_skip = 1;
  } else if (_cycles > 0 && !_prefers_pause && eden_before >= _eden_budget / 4 * 3) {
    _edens_to_skip = _next_edens_to_skip;
    _next_edens_to_skip = MIN2(2 * _next_edens_to_skip, MaxEdensToSkip);
  } else if (_edens_to_skip > 0) {
    _edens_to_skip--;
  }
  if (_has_paused) {
    _spare_pauses = _prefers_pause ? _spare_pauses - 1 : MIN2(_spare_pauses + 1, MaxSparePauses);
  }
  _has_paused = true;
  _prefers_pause = false;
  _cycles = 0;
  _futile_cycles = 0;
  _freed = 0;
  _eden_budget = next_eden_budget;
  set_trigger(0, 0);
}
