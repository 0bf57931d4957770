// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEstimates.hpp"
#include "gc/numagen/policy/numaGenPauseGoal.hpp"

#include <math.h>

// Until a pause has been timed, the whole eden is taken to survive, at about the price of one worker's copying.
static const double SecondsPerUntimedByte = 1.0 / G;

// The rest of the goal is for pauses that take longer than predicted, and for finishing a marking.
static const double AimedShareOfGoal = 0.5;

// If the fixed work alone breaks the goal, ever smaller edens would only multiply such pauses.
static const double MinTracingPerFixedSecond = 0.5;

// With less, the clock shows little but the starting and ending of a trace.
static const size_t MinTellingWork = 1 * M;

// Linux gives each runnable thread a turn within this time, which is its sched_latency on a large machine.
// Workers may wait so long for a processor however little they have to do.
static const double SchedulingSeconds = 0.024;

// Copying costs several times as much in fresh memory as in used memory, and a growing heap has both by turns.
static const double PausesWithWorstPrice = 8;
static const double PausesWithUsualPrice = 2;

// A small eden says too little about one that is more than so many times as large.
static const size_t MaxGrowthPerPause = 2;

// The least of the tracing that a mixed pause keeps for old data, and for the eden. Beside a group that is too large
// for the rest, the eden keeps only the lesser share.
static const double MinOldShare = 0.25;
static const double MinYoungShare = 0.5;

// Requests queue up if mixed pauses come back to back. So if there is no hurry, they take only the 5% of the time that
// a program gives for short pauses.
static const double RestPerMixedPause = 19;

static size_t bytes_at_most(double bytes, size_t limit) {
  return bytes < static_cast<double>(limit) ? static_cast<size_t>(bytes) : limit;
}

// How much may survive a pause of this goal, at the price that is assumed for lack of any other.
static size_t untimed_work(double goal_seconds, size_t limit = SIZE_MAX) {
  return bytes_at_most(AimedShareOfGoal * goal_seconds / SecondsPerUntimedByte, limit);
}

// Little work only shows that it costs no more than the whole trace did. That has to count: once a stall
// has made the price look high, no pause is given enough work to tell more.
static void follow_price(double* estimate, size_t work, double own_seconds, double tracing_seconds,
                         double remembered_pauses = PausesWithUsualPrice) {
  const double bytes = static_cast<double>(work);
  if (work >= MinTellingWork) {
    numagen_follow_peaks(estimate, own_seconds / bytes, remembered_pauses);
  } else if (tracing_seconds > 0 && tracing_seconds < *estimate * bytes) {
    numagen_follow_peaks(estimate, tracing_seconds / bytes, remembered_pauses);
  }
}

NumaGenPauseGoal::NumaGenPauseGoal(Range range, size_t max_eden, size_t max_first_eden)
  : _range(range),
    _max_eden(max_eden),
    _untimed_eden(range.shortest == range.longest ? 0 : untimed_work(range.longest, max_first_eden)),
    _goal(range.shortest),
    _tracing_allowance(AimedShareOfGoal * _goal),
    _seconds_per_eden_byte(SecondsPerUntimedByte),
    _seconds_per_young_byte(SecondsPerUntimedByte),
    _worst_seconds_per_young_byte(SecondsPerUntimedByte),
    _seconds_per_old_byte(SecondsPerUntimedByte) {
  _eden_limit = above_floor(_tracing_allowance / SecondsPerUntimedByte, MIN2(max_first_eden, max_eden));
  _seconds_per_eden_byte = MIN2(SecondsPerUntimedByte, _tracing_allowance / static_cast<double>(_eden_limit));
}

size_t NumaGenPauseGoal::above_floor(double bytes, size_t limit) const {
  return MAX3(MinEden, static_cast<size_t>(_eden_floor), bytes_at_most(bytes, limit));
}

size_t NumaGenPauseGoal::proven_eden(const Pause& pause) const {
  return MAX3(_eden_limit, MaxGrowthPerPause * MIN2(pause.eden, _eden_limit), _untimed_eden);
}

// Sites can change at any time, and what was born old then survives. Even that should fit in the longest goal.
size_t NumaGenPauseGoal::eden_if_sites_change(const Pause& pause) const {
  const double seconds =
      _seconds_per_young_byte * static_cast<double>(pause.pretenured) / static_cast<double>(pause.eden);
  return seconds == 0 ? SIZE_MAX : bytes_at_most(AimedShareOfGoal * _range.longest / seconds, SIZE_MAX);
}

// Survivors that find no room lead to a full pause. That is a fair risk only if it would fit in the longest goal.
size_t NumaGenPauseGoal::eden_if_all_survives(const Pause& pause) const {
  const size_t quickly_compacted = untimed_work(_range.longest);
  return MAX2(pause.survivable_eden, quickly_compacted - MIN2(quickly_compacted, pause.used));
}

// What the program would have allocated during the pause, up to a small eden.
static double eden_that_outlasts(const NumaGenPauseGoal::Pause& pause) {
  const double small = NumaGenPauseGoal::SmallEden;
  const double byte_seconds = static_cast<double>(pause.eden) * pause.seconds;
  return byte_seconds < small * pause.mutator_seconds ? byte_seconds / pause.mutator_seconds : small;
}

// Only what a smaller pause would have saved counts as the price of the work. All else is fixed.
void NumaGenPauseGoal::record(const Pause& pause) {
  const double tracing = pause.tracing_seconds - MIN2(pause.waiting_seconds, SchedulingSeconds);

  // One trace does both kinds of work, so its time is divided as it was predicted.
  const double young_work = static_cast<double>(pause.young_work);
  const double young = _seconds_per_young_byte * young_work;
  const double old = _seconds_per_old_byte * static_cast<double>(pause.old_work);
  const double young_seconds = old == 0 ? tracing : tracing * young / (young + old);
  follow_price(&_seconds_per_young_byte, pause.young_work, young_seconds, tracing);
  follow_price(&_worst_seconds_per_young_byte, pause.young_work, young_seconds, tracing, PausesWithWorstPrice);
  follow_price(&_seconds_per_old_byte, pause.old_work, tracing - young_seconds, tracing);
  if (pause.old_work >= MinTellingWork && tracing > young_seconds) {
    _evacuation_economy.record_price((tracing - young_seconds) / static_cast<double>(pause.old_work));
  }

  _evacuation_economy.record_eden(pause.eden);
  if (pause.old_work != 0 && tracing > 0) {
    // More pauses also repeat the fixed part. Neither that nor a stall may pass for the bulk of the work.
    const double old_seconds = (pause.tracing_seconds - pause.waiting_seconds) * (1 - young_seconds / tracing);
    _evacuation_economy.record_mixed_pause(pause.evacuated,
                                           old_seconds + MIN2(pause.seconds - pause.tracing_seconds, old_seconds));
  }

  const double saturated = young_seconds * static_cast<double>(pause.saturated_work) / MAX2(young_work, 1.0);
  const double fixed = pause.seconds - tracing + saturated;
  if (pause.eden != 0) {
    record_eden(pause);

    // No eden saves the reading of a card, or the evacuation of what was born old.
    const double cards = young_seconds * static_cast<double>(pause.scanned_work) / MAX2(young_work, 1.0);
    const double lasting = static_cast<double>(pause.pretenured + pause.young_work - pause.scanned_work);
    const double born_old = (tracing - young_seconds) * static_cast<double>(pause.pretenured) / MAX2(lasting, 1.0);
    choose_goal(pause, saturated, cards, born_old);
  }
  _tracing_allowance = MAX2(AimedShareOfGoal * _goal - fixed, MinTracingPerFixedSecond * fixed);
  if (pause.eden != 0) {
    _eden_limit = MAX2(_harmless_eden, above_floor(_tracing_allowance / _seconds_per_eden_byte,
                                                   MIN3(proven_eden(pause), _prudent_eden, _max_eden)));
  }
}

// The next groups are cut to this price, and will be like the last ones as a whole, not like the very last.
void NumaGenPauseGoal::record_marking_start() {
  _seconds_per_old_byte = _evacuation_economy.mean_price_or(_seconds_per_old_byte);
  _evacuation_economy.start_cycle();
}

void NumaGenPauseGoal::record_eden(const Pause& pause) {
  const double work = static_cast<double>(pause.young_work - pause.saturated_work);
  numagen_follow_peaks(&_seconds_per_eden_byte, _worst_seconds_per_young_byte * work / static_cast<double>(pause.eden),
                       PausesWithUsualPrice);
  numagen_follow_peaks(&_eden_floor, eden_that_outlasts(pause), PausesWithUsualPrice);
}

// Waiting for a processor is not taken as fixed here, or longer pauses would wait longer and so seem worthwhile.
// For the eden's sake, the goal grows no faster than that can, since mixed pauses would fill the rest of it.
void NumaGenPauseGoal::choose_goal(const Pause& pause, double saturated_seconds, double card_seconds,
                                   double born_old_seconds) {
  if (_range.shortest == _range.longest) {
    return;
  }
  _economy.record_pause({pause.eden, pause.mutator_seconds, pause.seconds - pause.tracing_seconds + saturated_seconds,
                         pause.tracing_seconds - card_seconds - born_old_seconds, pause.first_copies,
                         card_seconds - saturated_seconds});
  const NumaGenEdenEconomy::Choice choice =
      _economy.choose(MIN2(pause.max_eden, _max_eden), AimedShareOfGoal * _range.longest);
  _prudent_eden = MAX2(choice.needed, MIN2(eden_if_sites_change(pause), eden_if_all_survives(pause)));
  const size_t safe = bytes_at_most(AimedShareOfGoal * _range.longest / _seconds_per_eden_byte,
                                    MIN2(proven_eden(pause), _prudent_eden));
  _harmless_eden = choice.harmless > choice.needed ? MIN2(choice.harmless, safe) : 0;
  const size_t eden = MIN2(choice.needed, proven_eden(pause));
  const double seconds = _economy.fixed_seconds() + _seconds_per_eden_byte * static_cast<double>(eden);
  const double old_share = 1 - MinYoungShare;
  const double old_seconds = _evacuation_economy.needed_seconds(_economy.tolerated_seconds_per_byte(),
                                                                old_share * AimedShareOfGoal * _range.longest);
  _goal = clamp(MAX2(seconds, old_seconds / old_share) / AimedShareOfGoal, _range.shortest, _range.longest);
}

double NumaGenPauseGoal::seconds_at(double urgency) const {
  return _goal * pow(_range.longest / _goal, urgency);
}

size_t NumaGenPauseGoal::card_work() const {
  return bytes_at_most(static_cast<double>(young_work()) * _range.longest / _goal / 2, SIZE_MAX);
}

size_t NumaGenPauseGoal::young_work() const {
  return bytes_at_most(_tracing_allowance / _worst_seconds_per_young_byte, SIZE_MAX);
}

size_t NumaGenPauseGoal::old_work_beside(size_t eden) const {
  const double young = _seconds_per_eden_byte * static_cast<double>(eden);
  return bytes_at_most(MAX2(_tracing_allowance - young, MinOldShare * _tracing_allowance) / _seconds_per_old_byte,
                       SIZE_MAX);
}

size_t NumaGenPauseGoal::eden_limit_beside(size_t old_work, uint groups, size_t leeway, double survival) const {
  if (old_work == 0 && _harmless_eden != 0) {
    return _eden_limit;
  }
  const double old_seconds = _seconds_per_old_byte * static_cast<double>(old_work);
  const double old_allowance = (1 - MinYoungShare) * _tracing_allowance;
  const double pauses = MIN2<double>(old_seconds / old_allowance, groups);
  const double old_per_pause = MIN2(old_seconds / MAX2(pauses, 1.0), (1 - MinOldShare) * _tracing_allowance);
  const double rest = MIN2<double>(RestPerMixedPause * _eden_floor, SmallEden);
  double bytes = MAX2((_tracing_allowance - old_per_pause) / _seconds_per_eden_byte, rest);
  if (pauses > 1) {
    bytes = MIN2(bytes, static_cast<double>(leeway) / pauses / FreedPerSurvivor / survival);
  }
  return above_floor(bytes, _eden_limit);
}
