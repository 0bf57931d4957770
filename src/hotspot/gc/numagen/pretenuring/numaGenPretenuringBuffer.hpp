// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENURINGBUFFER_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENURINGBUFFER_HPP

#include "memory/memRegion.hpp"
#include "utilities/sizes.hpp"

class JavaThread;

// One thread's buffer in old memory. Its top and its end lie as far apart as a TLAB's, so the same code serves both.
class NumaGenPretenuringBuffer {
  HeapWord* _top = nullptr;
  HeapWord* _start = nullptr;
  HeapWord* _end = nullptr; // It leaves room for a filler.

  HeapWord* hard_end() const;
  size_t free_words() const;

public:
  NumaGenPretenuringBuffer();

  // From the top of the thread's TLAB to this one's.
  intptr_t distance_from_tlab(JavaThread* thread) const;

  // As compiled code tests it.
  bool has_room(size_t words) const;

  // It also takes an object that leaves no room for a filler, since it needs none. Null if it does not fit.
  HeapWord* allocate(size_t words);

  // Any thread may ask. One that races with a refill may get too little.
  size_t used_bytes() const;

  // The thread is the current one.
  void fill(MemRegion memory, JavaThread* thread);

  // Makes its objects what a pause would have left, had it tenured them. Returns their size in bytes.
  // The thread is the current one, or stopped.
  size_t retire(JavaThread* thread);
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENURINGBUFFER_HPP
