// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/full/numaGenSlider.hpp"

void NumaGenSlider::restart() {
  _filled.clear();
  _next_empty = 0;
  _run_words = 0;
}

bool NumaGenSlider::are_adjacent(int first, size_t count) const {
  const int last = first + checked_cast<int>(count) - 1;
  assert(last < _chunks.length(), "the source lies at least as far on");
  return _chunks.at(last) == _chunks.at(first) + count - 1;
}

bool NumaGenSlider::should_cross(size_t source, size_t words) const {
  if (room() == 0) {
    return false;
  }
  const bool would_pass_source = source / NumaGenChunkWords == _filled.last().index;
  return would_pass_source || (numagen_is_worth_crossing(room(), _run_words) &&
                               are_adjacent(_next_empty - 1, 1 + numagen_chunks_for(words - room())));
}

// At worst, the first chunks that are adjacent are the source's own.
void NumaGenSlider::start_run(size_t words) {
  while (!are_adjacent(_next_empty, numagen_chunks_for(words))) {
    _next_empty++;
  }
  open_next_chunk(false /* is_entered */);
  _run_words = 0;
}

size_t NumaGenSlider::place(size_t source, size_t words) {
  if (words > room() && !should_cross(source, words)) {
    start_run(words);
  }
  const size_t result = _filled.last().index * NumaGenChunkWords + _filled.last().words;
  assert(result <= source, "would overwrite what has not moved yet");
  _run_words += words;
  while (words > room()) {
    words -= room();
    _filled.at(_filled.length() - 1).words = NumaGenChunkWords;
    open_next_chunk(true /* is_entered */);
  }
  _filled.at(_filled.length() - 1).words += words;
  return result;
}
