// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "utilities/sizes.hpp"

class NumaGenPublicMap;

// What is left to allocate in one local chunk: the gaps between its public objects, in order.
class NumaGenGaps {
public:
  // A smaller one does not repay a TLAB refill.
  static const size_t MinWords = NumaGenCardWords;

  // In words from the chunk's bottom.
  struct Gap {
    uint16_t start;
    uint16_t end;
  };

private:
  HeapWord* _bottom = nullptr;
  Gap* _next = _gaps;
  Gap _gaps[NumaGenChunkWords / MinWords + 1]; // The last one in use is all zero.

public:
  NumaGenGaps() { clear(); }
  NONCOPYABLE(NumaGenGaps);

  void clear() { *_next = {}; }
  void find_in(const NumaGenPublicMap& map, HeapWord* bottom);
  void set_whole_chunk(HeapWord* bottom);

  struct Sum {
    size_t count;
    size_t words;
  };
  Sum sum() const;

  bool is_empty() const { return _next->end == 0; }
  HeapWord* next_start() const { return _bottom + _next->start; }
  size_t next_words() const { return _next->end - _next->start; }
  bool next_fits(size_t words) const { return next_words() >= words; }

  void skip() {
    assert(!is_empty(), "nothing to skip");
    _next++;
  }

  // From the next gap, whose rest is dropped unless it is still a gap.
  HeapWord* take(size_t words) {
    assert(words > 0 && next_fits(words), "does not fit");
    HeapWord* const result = next_start();
    _next->start += static_cast<uint16_t>(words);
    if (!next_fits(MinWords)) {
      skip();
    }
    return result;
  }

  static ByteSize bottom_offset() { return byte_offset_of(NumaGenGaps, _bottom); }
  static ByteSize next_offset() { return byte_offset_of(NumaGenGaps, _next); }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENGAPS_HPP
