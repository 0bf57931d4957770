// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/old/numaGenGroups.hpp"

// Runs of about the same density keep their order, since neighbours mostly refer to each other.
static const size_t DensityClasses = 32;

size_t NumaGenGroups::Run::bytes() const {
  return count * NumaGenChunkBytes;
}

static size_t density_class(const NumaGenGroups::Run& run) {
  return run.live * (DensityClasses - 1) / run.bytes();
}

// Leaving garbage behind brings the next marking nearer. So a run is worth its copying
// for as long as that lowers the cost of each byte that this marking frees.
void NumaGenGroups::choose(const Runs& runs, const Terms& terms) {
  Runs by_density[DensityClasses];
  for (const Run& run : runs) {
    by_density[density_class(run)].append(run);
  }
  clear();
  size_t live = 0;
  size_t garbage = 0;
  Runs leaving;
  size_t leaving_live = 0;
  for (const Runs& alike : by_density) {
    for (const Run& run : alike) {
      const size_t gain = run.bytes() - run.live;
      const double cost_so_far = terms.marking_seconds + terms.seconds_per_live_byte * static_cast<double>(live);
      const bool pays =
          terms.seconds_per_live_byte * static_cast<double>(run.live) * static_cast<double>(terms.freed + garbage) <=
          cost_so_far * static_cast<double>(gain);
      if (terms.takes_all || (is_sparse(run) && (pays || garbage < terms.shortfall))) {
        _runs.append(run);
        live += run.live;
        garbage += gain;
      } else if (run.is_leaving) {
        leaving.append(run);
        leaving_live += run.live;
      }
    }
  }

  // Each kind ends in a group that is not full.
  const size_t group_live = (live + leaving_live) / (leaving.is_empty() ? MaxCount : MaxCount - 1);
  divide(group_live);
  _freeing_count = _count;
  _runs.appendAll(&leaving);
  divide(group_live);
}

// Puts the runs that are in no group yet in further ones.
void NumaGenGroups::divide(size_t group_live) {
  Group group = {_count == 0 ? 0 : _groups[_count - 1].end, 0, 0, 0};
  while (group.end < _runs.length()) {
    const Run& run = _runs.at(group.end);
    group = {group.end + 1, group.live + run.live, group.bytes + run.bytes(), 0};
    if (group.live > group_live || group.end == _runs.length()) {
      assert(_count < MaxCount, "too many groups");
      _groups[_count++] = group;
      group = {group.end, 0, 0, 0};
    }
  }
}

void NumaGenGroups::clear() {
  _runs.clear_and_deallocate();
  _count = 0;
  _next = 0;
  _freeing_count = 0;
}

NumaGenHeapSizing::Evacuation NumaGenGroups::sum(uint count) const {
  NumaGenHeapSizing::Evacuation sum = {};
  for (const Group* group = &_groups[_next]; group < &_groups[_next + count]; group++) {
    sum = {sum.work + group->work(), sum.live + group->live, sum.garbage + group->bytes - group->live,
           _groups[_next].live};
  }
  return sum;
}

uint NumaGenGroups::count_within(size_t work, size_t room) const {
  uint count = 0;
  for (size_t live = 0, done = 0; _next + count < _count; count++) {
    live += _groups[_next + count].live;
    done += _groups[_next + count].work();
    if (live > room || (count > 0 && done > work)) {
      break;
    }
  }
  return count;
}
