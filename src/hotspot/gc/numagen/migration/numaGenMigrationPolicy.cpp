// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/migration/numaGenMigrationPolicy.hpp"
#include "utilities/population_count.hpp"

// The accounts hold what so many seconds bring in.
static const double SavedSecondsOfBytes = 60;
static const double SavedSecondsOfTime = 300;

static const double RoundsShareOfTime = 0.1;

// Less data fits in a core's cache, wherever it lies. A smaller share of the used data looks misplaced by chance.
static const size_t MinRoundBytes = 2 * M;
static const size_t UsedPerMisplaced = 32;

// A round costs a marking, so it waits while the last two reviews have added more than this part to what it would move.
static const size_t MisplacedPerNewlyFound = 8;

NumaGenMigrationPolicy::NumaGenMigrationPolicy(const Settings& settings)
  : _settings(settings), _byte_credit(0), _time_credit(0) {
  pass_time(MAX2(SavedSecondsOfBytes, SavedSecondsOfTime));
}

void NumaGenMigrationPolicy::pass_time(double seconds) {
  const double rate = static_cast<double>(_settings.bytes_per_second);
  _byte_credit = MIN2(_byte_credit + rate * seconds, rate * SavedSecondsOfBytes);
  _time_credit = MIN2(_time_credit + RoundsShareOfTime * seconds, RoundsShareOfTime * SavedSecondsOfTime);
}

// Each node that gains some of the unit takes an equal part.
static bool try_take_room(size_t* room, const NumaGenUsage::Place& place, NumaGenUsage::NodeSet to) {
  const size_t part = place.bytes() / population_count(to);
  for (NumaGenUsage::NodeSet left = to & ~place.nodes; left != 0; left &= left - 1) {
    if (room[count_trailing_zeros(left)] < part) {
      return false;
    }
  }
  for (NumaGenUsage::NodeSet left = to & ~place.nodes; left != 0; left &= left - 1) {
    room[count_trailing_zeros(left)] -= part;
  }
  return true;
}

const char* NumaGenMigrationPolicy::obstacle_to_round(const Plan& plan) const {
  if (plan.misplaced < MAX2(MinRoundBytes, plan.used / UsedPerMisplaced)) {
    return "too little is misplaced";
  }
  if (plan.misplaced > _earlier_misplaced[1] + _earlier_misplaced[1] / MisplacedPerNewlyFound) {
    return "more is still being found";
  }
  if (plan.evacuated < MAX2(MinRoundBytes, MIN2(plan.refused, plan.used / UsedPerMisplaced))) {
    return "too little can move";
  }
  return _time_credit <= 0 ? "rounds have had their share of the time" : nullptr;
}

void NumaGenMigrationPolicy::review(const NumaGenUsage& usage, double seconds, Limits limits, Plan* plan) {
  pass_time(seconds);
  NumaGenBalance balance(usage);
  plan->used = balance.used_bytes();
  usage.for_each([&](size_t index) {
    const NumaGenUsage::Place& place = usage.place(index);
    const Move move = balance.judge(index);
    if (move.to == 0 || (!place.is_divisible && place.bytes() > _settings.max_evacuated_unit)) {
      return;
    }
    balance.assume(move);
    plan->misplaced += place.is_divisible ? 0 : place.bytes();
    if (_byte_credit <= static_cast<double>(plan->evacuated) ||
        (!place.is_divisible && plan->evacuated >= limits.round)) {
      return;
    }
    if (!try_take_room(limits.room, place, move.to)) {
      plan->refused += place.bytes();
    } else if (place.is_divisible) {
      plan->by_kernel.append(move);
      _byte_credit -= static_cast<double>(place.bytes());
    } else {
      plan->by_evacuation.append(move);
      plan->evacuated += place.bytes();
    }
  });

  plan->obstacle = obstacle_to_round(*plan);
  _earlier_misplaced[1] = _earlier_misplaced[0];
  _earlier_misplaced[0] = plan->misplaced;
  if (plan->obstacle == nullptr) {
    _byte_credit -= static_cast<double>(plan->evacuated);
  } else {
    plan->by_evacuation.clear();
  }
}

void NumaGenMigrationPolicy::record_round(double seconds) {
  _time_credit -= seconds;
  _earlier_misplaced[0] = 0;
  _earlier_misplaced[1] = 0;
}
