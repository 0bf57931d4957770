// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/global/numaGenHeapSizing.hpp"

// Room for copying is a multiple of the expected survivors, within limits that are shares of the eden.
// Even if all survives, the last pause's survivors and the ends of chunks need more.
static const double ReserveFactor = 1.5;
static const double MinReserveShare = 0.1;
static const double MaxReserveShare = 1.2;

// What the first touch of memory costs, roughly. It is several times as much in some virtual machines.
static const double SecondsPerFreshByte = 0.5 / G;

// Until a pause has been timed, the whole eden is taken to survive, at this price.
static const double SecondsPerSurvivingByte = 2.0 / G;
// Of the pause time goal. The rest is for pauses that take longer than the last.
static const double AimedShareOfGoal = 0.75;
// Below this, the roots decide how long a pause takes.
static const size_t MinLimitedEden = 16 * M;

static const uint FutileFullPauseLimit = 5;

static size_t scaled(size_t bytes, double factor) {
  return static_cast<size_t>(static_cast<double>(bytes) * factor);
}

static double share(double part, double whole) {
  return whole > 0 ? MIN2(part / whole, 1.0) : 0;
}

NumaGenHeapSizing::NumaGenHeapSizing(const Settings& settings)
  : _settings(settings), _desired_eden(settings.initial_eden) {
  limit_eden(_settings.pause_seconds_goal / SecondsPerSurvivingByte);
  set_old_limit(0);
}

void NumaGenHeapSizing::limit_eden(double bytes) {
  _eden_limit = MAX2(MinLimitedEden, static_cast<size_t>(MIN2(bytes, static_cast<double>(_settings.max_eden))));
}

// Old data may double, or fill the initial heap, but leaves a quarter of the free memory to the young.
void NumaGenHeapSizing::set_old_limit(size_t live) {
  const size_t wanted = MAX3(2 * live, live + _desired_eden,
                             _settings.initial_heap - MIN2(_settings.initial_heap, _settings.initial_eden));
  _old_limit = MIN2(wanted, live + (_settings.max_heap - live) / 4 * 3);
}

// Sparing the eden would not have put off a pause that came early, so that counts as if the eden had been full.
void NumaGenHeapSizing::record_price(const Pause& pause) {
  const double price = pause.seconds / static_cast<double>(MAX3(pause.eden, eden_budget(), NumaGenChunkBytes));
  _seconds_per_eden_byte += (price - _seconds_per_eden_byte) / 4;
}

void NumaGenHeapSizing::record_young(const Pause& pause) {
  record_price(pause);
  _used = pause.used_after;
  _old = pause.old_after;
  _futile_full_pauses = 0;

  // A pause that came early says little about a full eden. If the eden was recycled, it still says what pauses cost.
  const size_t telling_bytes = MIN2(_desired_eden, _eden_limit) / 8;
  if (MAX2(pause.eden, pause.allocated) >= telling_bytes) {
    resize_eden(pause);
  }
  if (pause.eden < telling_bytes) {
    return;
  }
  // Too low an estimate costs a full pause, so it rises at once and falls slowly.
  const double survival = share(static_cast<double>(pause.copied), static_cast<double>(pause.eden));
  _survival = MAX2(survival, (survival + _survival) / 2);

  const double headroom = AimedShareOfGoal * _settings.pause_seconds_goal / pause.seconds;
  limit_eden(MIN2(headroom * static_cast<double>(pause.eden), 2 * static_cast<double>(_eden_limit)));
}

void NumaGenHeapSizing::resize_eden(const Pause& pause) {
  const double goal = _settings.pause_share_goal;
  const double elapsed = pause.seconds + pause.mutator_seconds;
  _pause_share = (_pause_share + share(pause.seconds, elapsed)) / 2;
  _excess_seconds = MAX2(0.0, _excess_seconds + pause.seconds - goal * elapsed);

  if (_pause_share > goal) {
    // Growing waits until it would have saved as much as its page faults will cost.
    const size_t grown = MIN2(scaled(_desired_eden, _pause_share > 4 * goal ? 2 : 1.25), _settings.max_eden);
    if (_excess_seconds >= static_cast<double>(grown) * SecondsPerFreshByte) {
      _desired_eden = grown;
      _excess_seconds = 0;
    }
  } else if (_pause_share < goal / 4 && _desired_eden > _settings.initial_eden) {
    _desired_eden = MAX2(scaled(_desired_eden, 0.9), _settings.initial_eden);
  }
}

size_t NumaGenHeapSizing::capacity_with_free(double share) const {
  const size_t max = _settings.max_heap;
  return _used >= scaled(max, 1 - share) ? max : MAX3(_settings.min_heap, scaled(_used, 1 / (1 - share)), _used);
}

size_t NumaGenHeapSizing::record_full(const Pause& pause, bool was_requested, double max_free_share) {
  if (!was_requested) {
    record_price(pause);
  }
  _used = pause.used_after;
  _old = pause.old_after;
  // The estimate may be what has kept young pauses from running, and only they could correct it.
  _survival /= 2;
  const size_t capacity = capacity_with_free(max_free_share);
  if (was_requested) {
    _desired_eden = clamp(capacity - _used, _settings.initial_eden, MAX2(_desired_eden, _settings.initial_eden));
  }
  set_old_limit(_old);

  // A requested pause is no sign of thrashing, but a program that asks for some can thrash all the same.
  const bool is_futile = free() < scaled(_settings.max_heap, _settings.thrashing_free_share) &&
                         share(pause.seconds, pause.seconds + pause.mutator_seconds) >= _settings.thrashing_pause_share;
  _futile_full_pauses = is_futile ? _futile_full_pauses + (was_requested ? 0 : 1) : 0;

  // A program that has just filled the heap is about to do so again.
  return was_requested ? capacity : clamp(_old_limit + _desired_eden, capacity, _settings.max_heap);
}

size_t NumaGenHeapSizing::eden_budget() const {
  const size_t wanted = MIN2(_desired_eden, _eden_limit);
  // A full pause needs no room for copying.
  if (_old > _old_limit || free() < 2 * _settings.open_chunks) {
    return MIN2(wanted, free());
  }
  const double reserve = clamp(ReserveFactor * _survival, MinReserveShare, MaxReserveShare);
  return MIN2(wanted, scaled(free() - _settings.open_chunks, 1 / (1 + reserve)));
}

bool NumaGenHeapSizing::needs_full(size_t used) const {
  const size_t eden = used - MIN2(used, _used);
  return _old > _old_limit || used + scaled(eden, _survival) + _settings.open_chunks > _settings.max_heap;
}

bool NumaGenHeapSizing::is_thrashing() const {
  return _futile_full_pauses >= FutileFullPauseLimit;
}
