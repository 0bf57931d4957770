// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/full/numaGenGathering.hpp"

// Chunks that objects tie together move as one.
void NumaGenGathering::add(const NumaGenSlider& part, GrowableArrayCHeap<size_t, mtGC>* distances) {
  for (const size_t index : part.chunks()) {
    _slider.add(index);
  }
  const GrowableArrayView<NumaGenSlider::Filled>& filled = part.filled();
  for (int first = 0, end = 1; first < filled.length(); first = end++) {
    while (end < filled.length() && filled.at(end).is_entered) {
      end++;
    }
    const size_t from = filled.at(first).index;
    const size_t count = checked_cast<size_t>(end - first);
    const size_t to = _slider.place(from * NumaGenChunkWords, count * NumaGenChunkWords) / NumaGenChunkWords;
    for (size_t i = 0; i < count; i++) {
      distances->append(from - to);
      if (to != from) {
        _moves.append({from + i, to + i});
      }
    }
  }
}
