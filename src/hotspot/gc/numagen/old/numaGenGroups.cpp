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
      }
    }
  }
  divide(live);
}

void NumaGenGroups::divide(size_t live) {
  Group group = {};
  for (const Run& run : _runs) {
    group = {group.end + 1, group.live + run.live, group.bytes + run.bytes(), 0};
    if (group.live > live / MaxCount || group.end == _runs.length()) {
      _groups[_count++] = group;
      group = {group.end, 0, 0, 0};
    }
  }
}

void NumaGenGroups::clear() {
  _runs.clear_and_deallocate();
  _count = 0;
  _next = 0;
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
  while (_next + count < _count && sum(count + 1).live <= room && (count == 0 || sum(count + 1).work <= work)) {
    count++;
  }
  return count;
}
