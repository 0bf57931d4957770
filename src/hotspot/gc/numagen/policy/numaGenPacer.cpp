// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEstimates.hpp"
#include "gc/numagen/policy/numaGenPacer.hpp"

// What each earlier pause still counts for in the rate, which thus follows a change within about four.
static const double Decay = 0.75;

// For rates and times that turn out higher than measured. Beyond it, pauses help with the marking.
static const double Margin = 1.25;

// Old data that has not grown by this part of its allowance is not worth marking again.
static const size_t GrowthStepsPerAllowance = 16;

// Less old data than this part of the heap is not worth a marking on suspicion. It is about half of G1's default
// threshold, above which G1 marks all the time. Each such marking doubles the wait, so stable data gets few.
static const size_t StalePartsPerHeap = 4;

// Dead data is a danger only to a program that tenures in bursts, so only a burst starts the waiting afresh. It tenures
// this part of the heap more than it would at a steady rate, which is the same part of what it allocates.
static const size_t BurstParts = 2 * StalePartsPerHeap;

// A marking takes some tens of milliseconds even in a small heap, for the classes and the code.
// That must stay a small share of the wait, and allocating so much takes a second or so.
static const size_t MinQuietBytes = 1 * G;

// Tenuring this part of the heap ends a quiet period, since growth alone will then lead to a marking.
static const size_t QuietPartsPerHeap = 64;

// A collection that frees less than this part of the heap has been futile, and so little room is as good as none.
// It is what NumaGenHeapSizing leaves of an empty heap when a full pause takes over.
static const size_t FutilePartsPerHeap = 16;

// However fast data is tenured, soft references are kept until there is only this part of the heap besides.
static const size_t SoftPartsPerHeap = 4;

void NumaGenPacer::record_pause(double seconds, size_t tenured, size_t old_after, bool has_collected_old) {
  _recent_tenured = _recent_tenured * Decay + static_cast<double>(tenured);
  _recent_seconds = _recent_seconds * Decay + seconds;
  _last_tenured = tenured;
  _lowest_old = has_collected_old ? old_after : MIN2(_lowest_old, old_after);
}

void NumaGenPacer::record_allocation(size_t allocated, size_t tenured) {
  _quiet_allocated += allocated;
  _quiet_tenured += tenured;
  if (_quiet_tenured >= _settings.max_heap / QuietPartsPerHeap) {
    _quiet_allocated = 0;
    _quiet_tenured = 0;
  }
  _burst_tenured += tenured;
  _burst_tenured -= MIN2(_burst_tenured, allocated / BurstParts);
  if (_burst_tenured >= _settings.max_heap / BurstParts) {
    _burst_tenured = 0;
    _patience = 1;
  }
}

void NumaGenPacer::record_collection(size_t dead) {
  _last_dead = dead;
  _quiet_allocated = 0;
  _quiet_tenured = 0;
}

void NumaGenPacer::record_start(Cause cause) {
  _has_started_early = cause == Cause::Growth && starts_early();
  _patience *= cause == Cause::Suspicion ? 2 : 1;
}

// Too low an estimate may cost a full pause.
void NumaGenPacer::record_marking(double seconds) {
  numagen_follow_peaks(&_marking_seconds, seconds, 2 /* remembered_samples */);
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

size_t NumaGenPacer::timely_trigger(const State& state) const {
  return MIN2(state.limit, state.ceiling - MIN2(state.ceiling, runway()));
}

size_t NumaGenPacer::trigger(const State& state) const {
  if (!_settings.is_adaptive) {
    return _settings.initial_trigger;
  }
  const size_t wanted = MIN2(timely_trigger(state), starts_early() ? _settings.initial_trigger : SIZE_MAX);
  const size_t has_grown = _lowest_old == 0 ? 0 : _lowest_old + (state.limit - state.live) / GrowthStepsPerAllowance;
  return MAX2(wanted, has_grown);
}

bool NumaGenPacer::is_stale(size_t old, size_t allocated) const {
  return _settings.is_adaptive && old >= _settings.max_heap / StalePartsPerHeap &&
         (_quiet_allocated + allocated) / MAX2(_settings.max_heap, MinQuietBytes) >= _patience;
}

// Waiting for the collection after this one takes two runways.
bool NumaGenPacer::is_last_chance(size_t live) const {
  const size_t max = _settings.max_heap;
  return _last_dead < max / FutilePartsPerHeap &&
         live + MIN2(2 * runway(), max / SoftPartsPerHeap) > max - max / FutilePartsPerHeap;
}

size_t NumaGenPacer::unused_room(const State& state) const {
  return _has_started_early ? MAX2(timely_trigger(state), state.old) - state.old : 0;
}

size_t NumaGenPacer::shortfall(const State& state) const {
  const size_t old_by_then = state.old + runway();
  return old_by_then - MIN2(old_by_then, state.limit);
}
