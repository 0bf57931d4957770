// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/policy/numaGenBands.hpp"
#include "gc/numagen/policy/numaGenEstimates.hpp"
#include "gc/numagen/policy/numaGenHeapSizing.hpp"

// Room for copying is a multiple of the expected survivors, within limits that are shares of the eden. The lower is
// G1ReservePercent. Even if all survives, the last pause's survivors and the ends of chunks need more than the eden.
static const double ReserveFactor = 1.5;
static const double MinReserveShare = 0.1;
static const double MaxReserveShare = 1.2;

// For so many pauses a burst of survivors is expected again. The price of a pause is a mean over fewer.
static const double RememberedPauses = 32;
static const double PricedPauses = 4;

// A pause that comes before this share of the eden is full says little about a full one.
static const double TellingShare = 0.125;

// Old data may grow by this factor between collections, as with Go's default, so marking costs the same for each byte.
static const size_t OldGrowth = 2;

// Of the memory that live data leaves free, this share stays for the young when old data is at its ceiling, and the
// same share of that again when a full pause takes over. An evacuation that lacks room leaves the eden as much.
static const double YoungShare = 0.25;

// Live data that has outgrown the soft limit must not be collected all the time. It gets so much room, as shares
// of itself, for old data and for the eden.
static const double OldRoomBeyondSoftLimit = 0.25;
static const double EdenBeyondSoftLimit = 0.0625;

// The eden changes in small steps near the goal for the share of pauses, and doubles if that is missed by this factor.
// It shrinks only when the goal is beaten by as much, so it does not swing.
static const double FarFromGoal = 4;
static const double FastGrowth = 2;
static const double SlowGrowth = 1.25;
static const double Shrinking = 0.9;

// What the first touch of memory costs, roughly. It is several times as much in some virtual machines.
static const double SecondsPerFreshByte = 0.5 / G;

// Survivors that stay young may take this share of a pause's work.
static const double AgingShare = 0.5;

// The most of the memory beside live data that an eden gets in the long run. Copies and dead old data take the rest.
static const double EdenShareOfRoom = 0.5;

// If the sites are wrong, each chunk that is born old brings a full pause nearer. So that stops halfway there.
static const double MaxPretenuringCrowding = 0.5;

// It is Parallel's GCOverheadLimitThreshold.
static const uint FutileFullPauseLimit = 5;

static size_t scaled(size_t bytes, double factor) {
  return static_cast<size_t>(static_cast<double>(bytes) * factor);
}

static double share(double part, double whole) {
  return whole > 0 ? MIN2(part / whole, 1.0) : 0;
}

static size_t minus(size_t bytes, size_t less) {
  return bytes - MIN2(bytes, less);
}

NumaGenHeapSizing::NumaGenHeapSizing(const Settings& settings)
  : _settings(settings),
    _goal({MIN2(settings.shortest_pause_seconds_goal, settings.pause_seconds_goal), settings.pause_seconds_goal},
          settings.max_eden, settings.max_first_eden),
    _soft_max_heap(MIN2(settings.soft_max_heap, settings.max_heap)),
    _desired_eden(settings.initial_eden),
    _survival(MinReserveShare),
    _last_survival(MinReserveShare) {
  record_live(0);
}

// Old data may double, or fill the initial heap.
void NumaGenHeapSizing::record_live(size_t live) {
  _live = live;
  _wanted_old = MAX3(OldGrowth * live, live + _desired_eden, minus(_settings.initial_heap, _settings.initial_eden));
}

size_t NumaGenHeapSizing::ceiling_below(size_t heap) const {
  return _live + scaled(minus(heap, _live), 1 - YoungShare);
}

size_t NumaGenHeapSizing::old_ceiling() const {
  return ceiling_below(
      clamp(_soft_max_heap, MIN2(scaled(_live, 1 + OldRoomBeyondSoftLimit), _settings.max_heap), _settings.max_heap));
}

// An evacuation may go on for as long as it finds room. Young large objects may be dead, which a young pause finds out.
bool NumaGenHeapSizing::is_out_of_room() const {
  // A worker needs its open chunks, and the eden as much again.
  if (free() < 2 * _settings.open_chunks && _large == 0) {
    return true;
  }
  if (!_settings.marks_concurrently) {
    return _old > old_limit();
  }
  return _evacuation.live == 0 && _old > max_old();
}

size_t NumaGenHeapSizing::max_old() const {
  return _settings.max_heap - scaled(minus(_settings.max_heap, _live), YoungShare * YoungShare);
}

// A marking gains no room until its first group has been copied. The remark and the first mixed pause each get as
// much for young data.
size_t NumaGenHeapSizing::max_old_for_evacuation() const {
  const size_t first_group =
      clamp(_goal.old_work_beside(0), _live / NumaGenBands::MaxGroups, _live / NumaGenBands::MaxSets);
  return MIN2(max_old(), minus(_settings.max_heap, 3 * first_group + _settings.open_chunks));
}

// What the pause will tenure is estimated high, so it counts only if it would take the last of the room.
double NumaGenHeapSizing::crowding(size_t used) const {
  const size_t limit = max_old_for_evacuation();
  if (lasting() + scaled(minus(used, lasting()), lasting_share()) >= limit) {
    return 1;
  }
  const size_t ceiling = ceiling_below(_settings.max_heap);
  return share(static_cast<double>(minus(lasting(), ceiling)), static_cast<double>(minus(limit, ceiling)));
}

size_t NumaGenHeapSizing::room_for_pretenuring() const {
  const size_t ceiling = ceiling_below(_settings.max_heap);
  return minus(ceiling + scaled(minus(max_old(), ceiling), MaxPretenuringCrowding), lasting());
}

void NumaGenHeapSizing::record_sizes(const Pause& pause) {
  _used = pause.used_after;
  _old = pause.old_after;
  _large = pause.large_after;
}

// An eden that local heaps keep small would grow without them, so its own price would make them look cheap. One that
// the goal keeps small is limited by its survivors, which local heaps do not lessen.
void NumaGenHeapSizing::record_price(const Pause& pause) {
  const double price = pause.seconds / static_cast<double>(MAX3(pause.eden, largest_eden(), NumaGenChunkBytes));
  _seconds_per_eden_byte += (price - _seconds_per_eden_byte) / PricedPauses;
}

void NumaGenHeapSizing::record_young(const Pause& pause) {
  record_price(pause);
  _futile_full_pauses = pause.has_failed ? _futile_full_pauses : 0;

  // A pause that came early still says what pauses cost, if the eden was recycled.
  const size_t budget = eden_budget();
  const size_t filled = MAX2(pause.eden, MIN2(pause.allocated, budget));
  const bool is_telling = filled >= scaled(budget, TellingShare);
  _goal.record({pause.seconds - pause.marking_seconds, pause.tracing_seconds, is_telling ? filled : 0,
                pause.copied + pause.scanned, pause.old_work, pause.mutator_seconds, pause.waiting_seconds,
                pause.saturated, pause.scanned, pause.first_copies,
                scaled(minus(_settings.max_heap, _live), EdenShareOfRoom), pause.pretenured, pause.evacuated,
                pause.used_after, scaled(minus(_settings.max_heap, pause.used_after), 1 / (1 + MaxReserveShare))});
  if (is_telling) {
    resize_eden(pause);
  }
  _pretenured_share = share(static_cast<double>(pause.pretenured), static_cast<double>(pause.eden));
  if (pause.eden >= scaled(budget, TellingShare)) {
    _last_survival = share(static_cast<double>(pause.copied), static_cast<double>(pause.eden + survivors()));
    _is_survival_rising = _last_survival > ReserveFactor * _survival;
    numagen_follow_peaks(&_survival, _last_survival, RememberedPauses);
    numagen_follow_peaks(&_survival_if_born_young, _last_survival + _pretenured_share, RememberedPauses);
  }
  record_sizes(pause);
}

void NumaGenHeapSizing::resize_eden(const Pause& pause) {
  const double goal = _settings.pause_share_goal;
  const double elapsed = pause.seconds + pause.mutator_seconds;
  _pause_share = (_pause_share + share(pause.seconds, elapsed)) / 2;
  _excess_seconds = MAX2(0.0, _excess_seconds + pause.seconds - goal * elapsed);

  if (_pause_share > goal) {
    // Growing waits until it would have saved as much as its page faults will cost.
    const size_t grown =
        MIN2(scaled(_desired_eden, _pause_share > FarFromGoal * goal ? FastGrowth : SlowGrowth), _settings.max_eden);
    if (_excess_seconds >= static_cast<double>(grown) * SecondsPerFreshByte) {
      _desired_eden = grown;
      _excess_seconds = 0;
    }
  } else if (_pause_share < goal / FarFromGoal && _desired_eden > _settings.initial_eden) {
    _desired_eden = MAX2(scaled(_desired_eden, Shrinking), _settings.initial_eden);
  }
}

size_t NumaGenHeapSizing::capacity_with_free(double share) const {
  const size_t max = _settings.max_heap;
  return _used >= scaled(max, 1 - share) ? max : MAX3(_settings.min_heap, scaled(_used, 1 / (1 - share)), _used);
}

void NumaGenHeapSizing::record_full(const Pause& pause, bool was_requested) {
  if (!was_requested) {
    record_price(pause);
  }
  record_sizes(pause);
  record_live(_old);

  // A requested pause is no sign of thrashing, but a program that asks for some can thrash all the same.
  const bool is_futile = free() < scaled(_settings.max_heap, _settings.thrashing_free_share) &&
                         share(pause.seconds, pause.seconds + pause.mutator_seconds) >= _settings.thrashing_pause_share;
  _futile_full_pauses = is_futile ? _futile_full_pauses + (was_requested ? 0 : 1) : 0;
}

size_t NumaGenHeapSizing::choose_capacity(bool was_requested, double max_free_share) {
  const size_t capacity = capacity_with_free(max_free_share);
  if (was_requested) {
    _desired_eden = clamp(capacity - _used, _settings.initial_eden, MAX2(_desired_eden, _settings.initial_eden));
    record_live(_live);
  }
  // A program that has just filled the heap is about to do so again.
  const size_t wanted = was_requested ? capacity : clamp(old_limit() + _desired_eden, capacity, _settings.max_heap);
  return MIN2(wanted, MAX3(_soft_max_heap, _used + eden_budget(), _settings.min_heap));
}

// The room before a full pause has to last for as many pauses as it takes to help a marking to its end.
size_t NumaGenHeapSizing::eden_for_helping() const {
  if (!is_crowded() || _helping_pauses <= 1) {
    return SIZE_MAX;
  }
  return MAX2(NumaGenPauseGoal::MinEden,
              scaled(minus(max_old_for_evacuation(), lasting()), 1 / _helping_pauses / lasting_share()));
}

size_t NumaGenHeapSizing::limited_eden() const {
  const size_t limit =
      _goal.eden_limit_beside(_evacuation.work, _evacuation.groups, _evacuation.leeway(), lasting_share());
  return MIN2(_desired_eden, MAX2(MIN2(limit, eden_for_helping()), _settings.min_limited_eden));
}

// An eden that the goal holds back leaves its objects less time to die. Tenuring its survivors would scatter those
// that live long among those that do not, for good. So they keep their space, if copying them again fits in the goal.
size_t NumaGenHeapSizing::survivor_budget() const {
  const uint ratio = _settings.survivor_ratio;
  return clamp(scaled(MIN2(_goal.young_work(), _settings.max_heap), AgingShare), limited_eden() / ratio,
               _desired_eden / ratio);
}

// What is no longer born old may survive, since its site has changed its mind or has found no room.
double NumaGenHeapSizing::reserve_share() const {
  // The program may have changed its ways late in the last eden, so that this one is the first to show how much.
  if (_is_survival_rising) {
    return MaxReserveShare;
  }
  const double born_old = room_for_pretenuring() < _settings.open_chunks ? 0 : _pretenured_share;
  const double survival = MAX2(_survival, _survival_if_born_young - born_old);
  return clamp(ReserveFactor * survival, MinReserveShare, MaxReserveShare);
}

double NumaGenHeapSizing::lasting_share() const {
  return clamp(_survival + _pretenured_share, MinReserveShare, 1.0);
}

size_t NumaGenHeapSizing::wanted_old_copies() const {
  return clamp(_goal.old_work_beside(0), _evacuation.least_live, _evacuation.live);
}

size_t NumaGenHeapSizing::expected_copies() const {
  const size_t young = eden_budget() + survivors();
  const size_t at_worst = MIN2(scaled(young, _survival), minus(_settings.initial_heap, _used + eden_budget()));
  return MAX2(scaled(young, _last_survival), at_worst) + wanted_old_copies();
}

// Besides the eden, the room has to hold the copies of its survivors, of the last pause's, and of old data.
size_t NumaGenHeapSizing::eden_within(size_t room) const {
  room = minus(room, scaled(survivors(), reserve_share()));
  const size_t wanted_copies = wanted_old_copies();
  const size_t copies = MIN2(wanted_copies, scaled(room, 1 - YoungShare));
  const size_t eden = scaled(room - copies, 1 / (1 + reserve_share()));
  if (copies == wanted_copies) {
    return eden;
  }
  // Survivors must not take the room that the evacuation needs in order to gain any.
  const double freed = static_cast<double>(_evacuation.garbage) *
                       share(static_cast<double>(copies), static_cast<double>(_evacuation.live));
  return static_cast<size_t>(
      MIN2(static_cast<double>(eden), freed / NumaGenPauseGoal::FreedPerSurvivor / lasting_share()));
}

size_t NumaGenHeapSizing::largest_eden() const {
  // A full pause needs no room for copying.
  if (is_out_of_room() || free() < 2 * _settings.open_chunks) {
    return MIN2(_settings.max_eden, free());
  }
  const size_t below_soft_max =
      MAX3(eden_within(minus(_soft_max_heap, _used)), scaled(_used, EdenBeyondSoftLimit), NumaGenPauseGoal::SmallEden);
  return MIN3(_settings.max_eden, below_soft_max, eden_within(free() - _settings.open_chunks));
}

size_t NumaGenHeapSizing::room_for_old_copies(size_t used) const {
  return minus(_settings.max_heap, used + scaled(minus(used, lasting()), reserve_share()) + _settings.open_chunks);
}

// An eden that was not sized for the evacuation says nothing about the pace of the pauses that follow.
size_t NumaGenHeapSizing::garbage_to_keep_up(size_t eden) const {
  if (_evacuation.work == 0) {
    return 0;
  }
  const double in_time = share(static_cast<double>(_evacuation.garbage), static_cast<double>(_evacuation.leeway()));
  return scaled(eden, (_last_survival + _pretenured_share) *
                          (_evacuation.headroom == 0 ? NumaGenPauseGoal::FreedPerSurvivor : in_time));
}

bool NumaGenHeapSizing::is_thrashing() const {
  return _futile_full_pauses >= FutileFullPauseLimit;
}
