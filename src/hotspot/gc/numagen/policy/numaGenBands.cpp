// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenBands.hpp"
#include "utilities/checkedCast.hpp"
#include "utilities/debug.hpp"

void NumaGenBands::lay_out(uint groups, uint sets) {
  assert(sets <= MaxSets && groups <= numagen_max_groups(sets), "%u groups do not fit in %u sets", groups, sets);
  _groups = groups;
  _size = sets;
  while (_size * (sets - _size + 1) < groups) {
    _size--;
  }
  open(0);
}

void NumaGenBands::open(uint band) {
  assert(band * _size < _groups, "the band has no groups");
  _open = band;
  for (uint group = band * _size; group < _groups; group++) {
    _sets[group] = checked_cast<uint8_t>(group < open_end() ? group % _size : shared_set(group / _size));
  }
}

uint NumaGenBands::former_set() const {
  assert(_open > 0, "the first band never shares a set");
  return shared_set(_open);
}
