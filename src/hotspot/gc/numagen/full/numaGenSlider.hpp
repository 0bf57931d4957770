// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENSLIDER_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENSLIDER_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "utilities/growableArray.hpp"

// Chooses where objects go when they slide towards the start of a sequence of chunks. They lie end to end,
// also across the ends of adjacent chunks. Places are in words from the heap's start. It sees only numbers.
class NumaGenSlider {
public:
  struct Filled {
    size_t index;
    size_t words;
    bool is_entered; // By an object that starts in the chunk before it.
  };

private:
  GrowableArrayCHeap<size_t, mtGC> _chunks; // Indices, ascending.
  GrowableArrayCHeap<Filled, mtGC> _filled;
  int _next_empty = 0;   // In _chunks.
  size_t _run_words = 0; // Placed since the last chunk that was not entered by an object.

  bool are_adjacent(int first, size_t count) const;
  bool should_cross(size_t source, size_t words) const;
  void open_next_chunk(bool is_entered) { _filled.append({_chunks.at(_next_empty++), 0, is_entered}); }
  void start_run(size_t words);

public:
  void add(size_t chunk_index) { _chunks.append(chunk_index); }
  // Forgets what has been placed.
  void restart();

  const GrowableArrayView<size_t>& chunks() const { return _chunks; }
  const GrowableArrayView<Filled>& filled() const { return _filled; }

  // What is left of the chunk that is being filled.
  size_t room() const { return _filled.is_empty() ? 0 : NumaGenChunkWords - _filled.last().words; }

  // Sources come in ascending order, and lie wholly in the sequence. The result is never beyond the source.
  size_t place(size_t source, size_t words);
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENSLIDER_HPP
