// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenBands.hpp"
#include "gc/numagen/policy/numaGenEvacuationEconomy.hpp"
#include "logging/log.hpp"

#include <math.h>

static const double PauseCountStep = 1.125;

// An evacuation in long pauses hides much of what short ones would cost, since objects that leave together need no
// cards at all. So a dear one is remembered while the program allocates as much as in so many cycles.
static const double RememberedCycles = 16;

// It takes each card to refer to equally many groups, which are chosen at random.
double NumaGenEvacuationEconomy::Evacuation::work_in(double pause_count) const {
  const double distinct = MIN2(distinct_cards, cards);
  return copied + pause_count * distinct * (1 - pow(1 - 1 / pause_count, cards / distinct));
}

// However many pauses there are, they read no card more often than it has groups.
double NumaGenEvacuationEconomy::Evacuation::most_seconds() const {
  return cards == 0 || distinct_cards == 0 ? 0 : seconds * (copied + cards) / work_in(pauses);
}

void NumaGenEvacuationEconomy::record_mixed_pause(const Work& work, double seconds) {
  _present.seconds += seconds;
  _present.pauses++;
  _present.copied += static_cast<double>(work.copied);
  _present.cards += static_cast<double>(work.cards);
  _present.distinct_cards = static_cast<double>(work.distinct_cards);
}

void NumaGenEvacuationEconomy::record_price(double seconds_per_byte) {
  _present.log_prices += log(seconds_per_byte);
  _present.prices++;
}

// A stall hardly sways a geometric mean.
double NumaGenEvacuationEconomy::mean_price_or(double guess) const {
  return _present.prices == 0 ? guess : exp(_present.log_prices / _present.prices);
}

// An evacuation that has copied more than the program allocated was not the program's doing, but a request's.
void NumaGenEvacuationEconomy::start_cycle() {
  _dearest.seconds *= exp(-_present.eden / MAX2(_dearest.eden, 1.0) / RememberedCycles);
  if (_present.eden > _present.copied &&
      _present.most_seconds_per_eden_byte() > _dearest.most_seconds_per_eden_byte()) {
    _dearest = _present;
  }
  _present = {};
}

double NumaGenEvacuationEconomy::needed_seconds(double tolerated_seconds_per_byte, double longest) const {
  // A smaller evacuation is cheaper at least in proportion.
  Evacuation expected = _dearest;
  expected.seconds *= MIN2(1.0, _planned / MAX2(expected.copied, 1.0));
  const double most = expected.most_seconds();
  if (most == 0) {
    return 0;
  }
  double count = 1;
  while (expected.seconds_in(count) / count > longest) {
    count *= PauseCountStep;
  }
  const double least = expected.seconds_in(count);
  // If no further marking comes, the evacuation matters less and less.
  const double tolerated = least + tolerated_seconds_per_byte * MAX2(expected.eden, _present.eden);
  while (most > tolerated && count < NumaGenBands::MaxGroups &&
         expected.seconds_in(count * PauseCountStep) <= tolerated) {
    count *= PauseCountStep;
  }
  const double needed = most > tolerated ? expected.seconds_in(count) / count : 0;
  log_debug(gc, ergo)(
      "Mixed pauses need %.3fms for old data. An evacuation takes %.3fms to %.3fms, and may take %.3fms",
      needed * MILLIUNITS, least * MILLIUNITS, most * MILLIUNITS, tolerated * MILLIUNITS);
  return needed;
}
