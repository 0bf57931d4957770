// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEdenEconomy.hpp"
#include "logging/log.hpp"

#include <math.h>

// An eden grows further if at least doubling it makes its pauses longer by no more than their usual scatter.
static const double UnnoticedLengthening = 1.25;
static const double WorthwhileGrowth = 2;

// What threads are working on survives any pause, but is spread over the first two classes of age.
static const double EdenOfWorkInProgress = 2 * NumaGenBytesByAge::FirstClassEnd;

static const double LeastEden = 2 * M;
static const double EdenStep = 1.125;

// The fixed time varies with the kind of pause, so the means are over about so many.
static const double AveragedPauses = 8;

// A large eden takes long to fill once the load has fallen. So it counts as one pause for each period of this length.
static const double MaxSecondsPerSample = 1;

void NumaGenEdenEconomy::record_pause(const Pause& pause) {
  _curve.record_pause(pause.survivors, pause.eden);
  _fixed_seconds += (pause.fixed_seconds - _fixed_seconds) / AveragedPauses;

  _copying_seconds += pause.copying_seconds - _copying_seconds / AveragedPauses;
  _card_seconds += pause.card_seconds - _card_seconds / AveragedPauses;
  _eden += static_cast<double>(pause.eden) - _eden / AveragedPauses;
  _survivors -= _survivors / AveragedPauses;
  for (const size_t bytes : pause.survivors.bytes) {
    _survivors += static_cast<double>(bytes);
  }

  // A geometric mean is hardly swayed by one large array, and soon recovers from a rest.
  const double sample = MAX2(pause.mutator_seconds, 1.0 / NANOUNITS) / static_cast<double>(pause.eden);
  const double mean = _mutator_seconds_per_byte == 0 ? sample : _mutator_seconds_per_byte;
  const double samples = clamp(pause.mutator_seconds / MaxSecondsPerSample, 1.0, AveragedPauses);
  _mutator_seconds_per_byte = sample * pow(mean / sample, pow(1 - 1 / AveragedPauses, samples));
}

double NumaGenEdenEconomy::tolerated_seconds_per_byte() const {
  return ToleratedLoss * _mutator_seconds_per_byte;
}

double NumaGenEdenEconomy::pause_seconds(double eden) const {
  return _fixed_seconds + _copying_seconds / MAX2(_survivors, 1.0) * _curve.survivors_of(eden);
}

double NumaGenEdenEconomy::seconds_with_cards(double eden) const {
  return pause_seconds(eden) + _card_seconds / MAX2(_eden, 1.0) * eden;
}

NumaGenEdenEconomy::Choice NumaGenEdenEconomy::choose(size_t max_eden, double max_pause_seconds) const {
  const double limit = static_cast<double>(max_eden);
  const auto seconds_per_byte = [&](double eden) { return _mutator_seconds_per_byte + pause_seconds(eden) / eden; };
  const auto grow_while = [&](double eden, auto should_grow) {
    while (eden < limit && should_grow(eden, MIN2(eden * EdenStep, limit))) {
      eden = MIN2(eden * EdenStep, limit);
    }
    return eden;
  };

  double best = LeastEden;
  grow_while(LeastEden, [&](double eden, double next) {
    const bool is_allowed = pause_seconds(next) <= max_pause_seconds;
    best = is_allowed && seconds_per_byte(next) < seconds_per_byte(best) ? next : best;
    return is_allowed;
  });
  const double least = grow_while(LeastEden, [&](double eden, double next) {
    return seconds_per_byte(eden) > (1 + ToleratedLoss) * seconds_per_byte(best);
  });
  const double base = MAX2(least, EdenOfWorkInProgress);
  const double flat = grow_while(base, [&](double eden, double next) {
    return seconds_with_cards(next) <= MIN2(UnnoticedLengthening * seconds_with_cards(base), max_pause_seconds);
  });
  const double chosen = flat >= WorthwhileGrowth * base ? flat : least;

  log_debug(gc, ergo)(
      "An eden of %.0fK is needed and %.0fK is harmless, with pauses of %.3fms. The best is %.0fK, with %.3fms. "
      "%.3fms are fixed, and the program takes %.3fns for each byte",
      least / K, chosen / K, seconds_with_cards(chosen) * MILLIUNITS, best / K, seconds_with_cards(best) * MILLIUNITS,
      _fixed_seconds * MILLIUNITS, _mutator_seconds_per_byte * NANOUNITS);
  return {static_cast<size_t>(least), static_cast<size_t>(chosen)};
}
