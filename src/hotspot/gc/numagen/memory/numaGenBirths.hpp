// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENBIRTHS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENBIRTHS_HPP

#include "memory/allStatic.hpp"
#include "utilities/globalDefinitions.hpp"

// When each chunk's objects came to the global heap or to old data. The clock counts the bytes of eden that threads
// have taken. It stands still in a pause.
class NumaGenBirths : AllStatic {
  static size_t* _births;
  static size_t _eden_start;

public:
  static void initialize(size_t chunks);

  static size_t now();

  // Before the eden's budget starts afresh.
  static void end_eden() { _eden_start = now(); }

  static void record(size_t index) { _births[index] = now(); }
  static void record_as_ancient(size_t index) { _births[index] = 0; }

  // Threads give chunks back, which turns the clock back a little.
  static size_t age_of(size_t index, size_t time) { return time - MIN2(time, _births[index]); }
  static bool is_born_by(size_t index, size_t time) { return _births[index] <= time; }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENBIRTHS_HPP
