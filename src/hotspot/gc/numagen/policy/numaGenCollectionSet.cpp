// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/policy/numaGenCollectionSet.hpp"

// Runs of about the same density keep their order, since neighbours mostly refer to each other.
static const size_t DensityClasses = 32;

// The least objects would have so much if each were referred to from two cards of its own.
static const size_t PopularCardBytesPerByte = 64;

// A group is planned to take this part of the goal.
static const size_t GroupsPerPause = 4;

size_t NumaGenCollectionSet::Run::bytes() const {
  return count * NumaGenChunkBytes;
}

static size_t density_class(const NumaGenCollectionSet::Run& run) {
  return run.live * (DensityClasses - 1) / run.bytes();
}

size_t NumaGenCollectionSet::Terms::gain_with(size_t evacuated) const {
  const ssize_t free = room + static_cast<ssize_t>(freed + evacuated);
  return evacuated + reuse.reused(garbage - MIN2(garbage, evacuated), static_cast<size_t>(MAX2<ssize_t>(free, 0)));
}

// Leaving garbage unused brings the next marking nearer. So a run is worth its copying
// for as long as that lowers the cost of each byte by which old data can grow until then.
void NumaGenCollectionSet::choose(const Runs& runs, const Terms& terms) {
  Runs by_density[DensityClasses];
  for (const Run& run : runs) {
    by_density[density_class(run)].append(run);
  }
  clear();
  const double seconds_per_live_byte = terms.seconds_per_work_byte * _work_per_live;
  _group_work = terms.takes_all ? SIZE_MAX : terms.group_work;
  size_t live = 0;
  size_t garbage = 0;
  int needed_runs = 0; // The first so many make up the shortfall, even if nothing is reused.
  Runs leaving;
  size_t leaving_live = 0;
  for (const Runs& alike : by_density) {
    for (const Run& run : alike) {
      const size_t run_garbage = run.bytes() - run.live;
      const size_t gain = terms.gain_with(garbage);
      const double further_gain =
          static_cast<double>(terms.gain_with(garbage + run_garbage)) - static_cast<double>(gain);
      const double cost_so_far = terms.marking_seconds + seconds_per_live_byte * static_cast<double>(live);
      const bool pays =
          seconds_per_live_byte * static_cast<double>(run.live) * terms.growth_with(gain) <= cost_so_far * further_gain;
      const bool is_needed =
          gain < terms.shortfall && further_gain * GarbagePartsPerRun > static_cast<double>(run.bytes());
      if (terms.takes_all || (is_sparse(run) && (pays || is_needed))) {
        _runs.append(run);
        live += run.live;
        needed_runs += garbage < terms.shortfall ? 1 : 0;
        garbage += run_garbage;
      } else if (run.is_leaving) {
        leaving.append(run);
        leaving_live += run.live;
      }
    }
  }

  _max_work_per_garbage = max_work_per_garbage(terms, live, garbage);
  const int freeing_runs = _runs.length();
  _runs.appendAll(&leaving);
  divide(freeing_runs, needed_runs, live + leaving_live, terms);
}

// A free chunk may gain more than its size, if it lets objects be born in free ranges for longer.
double NumaGenCollectionSet::max_work_per_garbage(const Terms& terms, size_t live, size_t garbage) const {
  const double work = terms.marking_seconds / terms.seconds_per_work_byte + _work_per_live * static_cast<double>(live);
  const size_t gain = terms.gain_with(garbage);
  const size_t own_gain = MAX2(garbage, gain - MIN2(gain, terms.gain_with(0)));
  return garbage == 0 ? 0
                      : work / terms.growth_with(gain) * static_cast<double>(own_gain) / static_cast<double>(garbage);
}

// Groups beyond the number of remembered sets cost a sorting, so there are more only if one would not fit in a pause.
uint NumaGenCollectionSet::wanted_count(size_t live, const Terms& terms) const {
  const double pauses =
      static_cast<double>(live) * _work_per_live / static_cast<double>(MAX2<size_t>(terms.group_work, 1));
  return static_cast<uint>(clamp<double>(pauses, terms.sets, numagen_max_groups(terms.sets)));
}

// Groups should be equal in work, and it is objects that bring cards, whatever their size. But not all objects have
// been counted, so half of the cards are taken to follow the bytes.
void NumaGenCollectionSet::divide(int freeing_runs, int needed_runs, size_t live, const Terms& terms) {
  size_t objects = 0;
  for (const Run& run : _runs) {
    objects += run.objects;
  }
  const double work_per_byte = (1 + _work_per_live) / 2;
  const double work_per_object =
      (_work_per_live - work_per_byte) * static_cast<double>(live) / MAX2(static_cast<double>(objects), 1.0);
  const auto work_of = [&](size_t bytes, size_t object_count) {
    return work_per_byte * static_cast<double>(bytes) + work_per_object * static_cast<double>(object_count);
  };

  // Each kind of run ends in a group that is not full.
  const uint count = wanted_count(live, terms);
  const uint full_groups = freeing_runs == _runs.length() ? count : count - 1;
  const double group_work = work_of(live, objects) / full_groups;
  Group group = {};
  size_t group_objects = 0;
  for (const Run& run : _runs) {
    const bool is_needed = group.is_needed || group.end < needed_runs || run.is_leaving;
    group = {group.end + 1, group.live + run.live, group.bytes + run.bytes(), 0, is_needed};
    group_objects += run.objects;
    if (work_of(group.live, group_objects) > group_work || group.end == freeing_runs || group.end == _runs.length()) {
      assert(_count < NumaGenBands::MaxGroups, "too many groups");
      _groups[_count++] = group;
      _freeing_count += group.end <= freeing_runs ? 1 : 0;
      group = {group.end, 0, 0, 0};
      group_objects = 0;
    }
  }
}

void NumaGenCollectionSet::clear() {
  _runs.clear_and_deallocate();
  _count = 0;
  _next = 0;
  _freeing_count = 0;
  if (_passed_live != 0) {
    _work_per_live = static_cast<double>(_passed_work) / static_cast<double>(_passed_live);
  }
  _passed_live = 0;
  _passed_work = 0;
}

// The choice had to guess at the cards.
void NumaGenCollectionSet::set_card_bytes(uint number, size_t bytes, bool is_exact) {
  Group& group = _groups[number];
  group.card_bytes = bytes;
  const bool fits_no_pause = is_exact && number < _freeing_count && bytes / GroupsPerPause > _group_work;
  const bool pays =
      static_cast<double>(group.live + bytes) / _max_work_per_garbage <= static_cast<double>(group.bytes - group.live);
  group.is_popular = fits_no_pause && bytes / PopularCardBytesPerByte > group.bytes;
  group.stays = group.is_popular || (fits_no_pause && !pays && !group.is_needed);
}

bool NumaGenCollectionSet::frees_more() const {
  uint group = _next;
  while (group < _freeing_count && _groups[group].stays) {
    group++;
  }
  return group < _freeing_count;
}

NumaGenHeapSizing::Evacuation NumaGenCollectionSet::sum(uint count) const {
  NumaGenHeapSizing::Evacuation sum = {};
  for (const Group* group = &_groups[_next]; group < &_groups[_next + count]; group++) {
    sum = {sum.work + group->work(), sum.live + group->copied(), sum.garbage + group->garbage(),
           _groups[_next].copied()};
  }
  sum.groups = count;
  return sum;
}

// Unless that is urgent, a pause that has to exceed its work stops at the size that a group would have without bands.
uint NumaGenCollectionSet::count_within(const Allowance& allowance) const {
  const uint max_forced = _count / NumaGenBands::MaxSets;
  uint count = 0;
  for (size_t live = 0, work = 0, garbage = 0; count < MIN2(allowance.groups, _count - _next); count++) {
    const Group& group = _groups[_next + count];
    const bool may_exceed = count < max_forced || work + group.work() <= allowance.urgent_work;
    const bool is_forced = count == 0 || (garbage < allowance.garbage && may_exceed && frees_more());
    live += group.copied();
    work += group.work();
    garbage += group.garbage();
    if (live > allowance.room || (work > allowance.work && !is_forced)) {
      break;
    }
  }
  return count;
}

// A popular object says nothing about the price of the next evacuation.
void NumaGenCollectionSet::advance(uint count) {
  for (const uint end = _next + count; _next < end; _next++) {
    const Group& group = _groups[_next];
    if (!group.is_popular) {
      _passed_live += group.live;
      _passed_work += group.live + group.card_bytes;
    }
  }
}
