// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENURER_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENURER_HPP

#include "gc/numagen/policy/numaGenTrials.hpp"
#include "gc/numagen/pretenuring/numaGenPretenuringBuffer.hpp"
#include "gc/numagen/pretenuring/numaGenRangeAllocator.hpp"
#include "gc/numagen/pretenuring/numaGenSiteSamples.hpp"

class NumaGenSite;

// One thread's part in pretenuring. It samples the thread's sites in trials, and between them it follows the
// sites' decisions: steered code then allocates in the thread's buffer if its site is pretenured.
//
// The buffer goes from one free range to the next by a leaf call. All else happens when C2's code has taken the slow
// path, and after the VM has served that in the usual way. So that object is born young, and the next one finds room.
class NumaGenPretenurer {
  JavaThread* const _thread;
  NumaGenTrials _trials;
  NumaGenSiteSamples _samples;
  NumaGenPretenuringBuffer _buffer;
  NumaGenRangeAllocator _ranges;
  bool _is_buffer_in_range = false;
  size_t _bytes_since_pause = 0;
  uint64_t _total_bytes = 0;

  bool follows_sites() const;
  void set_follows_sites(bool follows);
  void advance_trials();
  bool has_missed_buffer(oop obj) const;
  bool find_room(size_t words);
  void refill(oop misfit);
  void take_sample(oop obj);

public:
  explicit NumaGenPretenurer(JavaThread* thread);

  NumaGenSiteSamples& samples() { return _samples; }

  // What it has added to the thread's allocated bytes.
  uint64_t total_bytes() const { return _total_bytes; }

  // What it has yet to add.
  size_t buffered_bytes() const { return _buffer.used_bytes(); }

  size_t max_tlab_words();

  // For steered code whose object does not fit the buffer. Null if it has to take the slow path.
  HeapWord* allocate_without_safepoint(size_t words);

  // The thread is in Java, and the new object is its VM result. May stop for a safepoint. Tools
  // that want to hear of each TLAB would miss what is born old.
  void after_slow_allocation(bool is_watched_by_tool);

  // The thread is the current one, or stopped.
  void retire_buffer();

  // Then, for a pause or the thread's exit, when none of its objects is private.
  void surrender();
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENURER_HPP
