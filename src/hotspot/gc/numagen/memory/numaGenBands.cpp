// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenBands.hpp"
#include "utilities/checkedCast.hpp"
#include "utilities/debug.hpp"

void NumaGenBands::lay_out(uint groups, uint lines) {
  assert(lines <= MaxLines && groups <= numagen_max_groups(lines), "%u groups do not fit in %u lines", groups, lines);
  _groups = groups;
  _size = lines;
  while (_size * (lines - _size + 1) < groups) {
    _size--;
  }
  open(0);
}

void NumaGenBands::open(uint band) {
  assert(band * _size < _groups, "the band has no groups");
  _open = band;
  for (uint group = band * _size; group < _groups; group++) {
    _lines[group] = checked_cast<uint8_t>(group < open_end() ? group % _size : shared_line(group / _size));
  }
}

uint NumaGenBands::former_line() const {
  assert(_open > 0, "the first band never shares a line");
  return shared_line(_open);
}
