// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/pretenuring/numaGenRangeAllocator.hpp"

void NumaGenRangeAllocator::return_ranges() {
  if (!_ranges.is_empty() || _usage.passed != 0 || _usage.born != 0 || _usage.squares != 0) {
    NumaGenFreeLists::add(_node, _ranges, _usage);
    _ranges = {};
    _usage = {};
  }
}

// The sorter parses old chunks beside the program. Only a pause sets it to work, and that takes all ranges back.
bool NumaGenRangeAllocator::find_ranges(uint node) {
  if (node != _node) {
    return_ranges();
    _node = node;
  }
  if (_ranges.is_empty() && !NumaGenCycle::is_in(NumaGenPhase::Sorting)) {
    _ranges = NumaGenFreeLists::take(node);
  }
  return !_ranges.is_empty();
}

MemRegion NumaGenRangeAllocator::allocate(size_t words) {
  size_t passed_words = 0;
  const MemRegion result = _credit_words == 0 ? MemRegion() : _ranges.take(words, _credit_words, &passed_words);
  _usage.passed += passed_words * HeapWordSize;
  _credit_words -= MIN2(_credit_words, result.word_size());
  if (!result.is_empty() && NumaGenCycle::marks_tenured()) {
    NumaGenOldMarks::mark_among_others(result);
  }
  return result;
}

void NumaGenRangeAllocator::surrender(size_t pretenured_bytes) {
  _usage.squares = static_cast<double>(pretenured_bytes) * static_cast<double>(pretenured_bytes);
  return_ranges();
  _credit_words = 0;
}
