// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENARRIVALS_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENARRIVALS_HPP

#include "runtime/atomic.hpp"
#include "utilities/bitMap.inline.hpp"
#include "utilities/globalDefinitions.hpp"

// Tells the workers of one task whether they are in the way of others. Linux may wake a worker on a teammate's
// processor, or on that of the caller, which has yet to wake the rest. They then wait for the next tick, which is
// as long as a whole pause, even beside an idle processor. It sees only numbers.
class NumaGenArrivals {
  // Processors beyond so many share entries, which at worst makes a worker step aside for nothing.
  static const uint Processors = 1024;

  const uint _callers_processor;
  volatile uint _missing;
  volatile bool _has_work = true;
  BitMap::bm_word_t _taken[Processors / BitsPerWord] = {};

public:
  NumaGenArrivals(uint workers, uint callers_processor) : _callers_processor(callers_processor), _missing(workers) {}

  // Returns whether the worker should leave this processor for a moment.
  bool arrive(uint processor) {
    const bool is_last = Atomic::sub(&_missing, 1U, memory_order_relaxed) == 0;
    const bool is_first_here = BitMapView(_taken, Processors).par_set_bit(processor % Processors, memory_order_relaxed);
    return Atomic::load(&_has_work) && (!is_first_here || (processor == _callers_processor && !is_last));
  }

  // Once a worker has run out of work, there is little left to share.
  void leave() { Atomic::store(&_has_work, false); }
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENARRIVALS_HPP
