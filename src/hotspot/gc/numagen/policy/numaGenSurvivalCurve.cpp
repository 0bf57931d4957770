// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenSurvivalCurve.hpp"
#include "logging/log.hpp"
#include "logging/logStream.hpp"

using Ages = NumaGenBytesByAge;

// What each earlier pause still counts for, so that the curve follows a change within about four.
static const double SurvivalDecay = 0.75;

// An age that the eden has not reached is forgotten within about four, and so not for one pause that came early.
static const double UnreachedDecay = 0.5;

// An eden that reaches no further into a class than this part of it says too little about the rest.
static const double TellingPartsPerClass = 4;

// No pause checks what a marking has found unless the eden grows. So many let it double to any size.
static const uint PausesThatTrustMarking = 32;

static bool is_telling(uint age_class, double allocated) {
  return allocated * TellingPartsPerClass > static_cast<double>(Ages::start_of(age_class));
}

static void log_ages(const char* what, const Ages& live, size_t max_age) {
  const LogTarget(Debug, gc, age) target;
  if (target.is_enabled()) {
    LogStream stream(target);
    stream.print("%s within the last", what);
    for (uint i = 0; i < Ages::Classes && Ages::start_of(i) < max_age; i++) {
      stream.print(" %zuM: %zuK", MIN2(Ages::end_of(i), max_age) / M, live.bytes[i] / K);
    }
    stream.cr();
  }
}

void NumaGenSurvivalCurve::record_pause(const Ages& survivors, size_t eden) {
  log_ages("Survivors allocated", survivors, eden);
  for (uint i = 0; i < Ages::Classes; i++) {
    const size_t allocated = clamp(eden, Ages::start_of(i), Ages::end_of(i)) - Ages::start_of(i);
    if (is_telling(i, static_cast<double>(allocated))) {
      _survived[i] = SurvivalDecay * _survived[i] + static_cast<double>(survivors.bytes[i]);
      _allocated[i] = SurvivalDecay * _allocated[i] + static_cast<double>(allocated);
    } else {
      _survived[i] *= UnreachedDecay;
      _allocated[i] *= UnreachedDecay;
    }
  }
  if (++_pauses_since_marking > PausesThatTrustMarking) {
    _marked_age = 0;
  }
}

void NumaGenSurvivalCurve::record_marking(const Ages& live, size_t max_age) {
  log_ages("Live data tenured", live, max_age);
  _marked = live;
  _marked_age = max_age;
  _pauses_since_marking = 0;
}

// In a small heap, evacuated data passes for newly tenured, so a marking's figures count only where they are lower. And
// all that one pause has tenured has the same age, so they count only as sums.
double NumaGenSurvivalCurve::survivors_of(double eden) const {
  double survivors = 0;
  double marked = 0;
  double last_pause_share = 1;
  double share = 1;
  for (uint i = 0; i < Ages::Classes && static_cast<double>(Ages::start_of(i)) < eden; i++) {
    const double start = static_cast<double>(Ages::start_of(i));
    const double end = static_cast<double>(Ages::end_of(i));
    marked += static_cast<double>(_marked.bytes[i]);
    if (is_telling(i, _allocated[i])) {
      share = last_pause_share = _survived[i] / _allocated[i];
    } else if (Ages::end_of(i) <= _marked_age) {
      share = clamp((marked - survivors) / (end - start), 0.0, last_pause_share);
    }
    survivors += share * (MIN2(eden, end) - start);
  }
  return survivors;
}
