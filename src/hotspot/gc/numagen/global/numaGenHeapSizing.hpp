// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENHEAPSIZING_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENHEAPSIZING_HPP

#include "memory/allocation.hpp"
#include "utilities/globalDefinitions.hpp"

// Decides how much is allocated between pauses, when a pause is full, and how
// much memory to keep. The heap has no size beyond that: memory is committed as
// it is used. All sizes are in bytes, and times in seconds. It sees only numbers.
class NumaGenHeapSizing : public CHeapObj<mtGC> {
public:
  struct Settings {
    size_t min_heap;
    size_t initial_heap;
    size_t max_heap;
    size_t initial_eden;
    size_t max_eden;
    size_t open_chunks;        // What a young pause takes, however little it copies.
    uint survivor_ratio;       // Of the eden to the survivors.
    double pause_share_goal;   // Of the elapsed time.
    double pause_seconds_goal; // For a young pause. It comes before that share.
    double thrashing_pause_share;
    double thrashing_free_share;
  };

  struct Pause {
    double seconds;
    double mutator_seconds; // Since the pause before.
    size_t eden;
    size_t copied;
    size_t used_after;
    size_t old_after;
    size_t allocated = 0; // Since the pause before, including what was freed without one.
  };

private:
  const Settings _settings;
  size_t _desired_eden;
  size_t _eden_limit; // By the pause time goal.
  size_t _old_limit;
  size_t _used = 0;
  size_t _old = 0;
  double _survival = 0.1; // Share of the eden that is copied.
  double _pause_share = 0;
  double _seconds_per_eden_byte = 0;
  double _excess_seconds = 0; // In pauses beyond the goal, since the eden last grew.
  uint _futile_full_pauses = 0;

  size_t free() const { return _settings.max_heap - _used; }
  size_t capacity_with_free(double share) const;
  void set_old_limit(size_t live);
  void limit_eden(double bytes);
  void resize_eden(const Pause& pause);
  void record_price(const Pause& pause);

public:
  explicit NumaGenHeapSizing(const Settings& settings);

  void record_young(const Pause& pause);

  // Returns how much to keep committed. After a requested pause, no more than this share of it is free.
  size_t record_full(const Pause& pause, bool was_requested, double max_free_share);

  size_t eden_budget() const;
  // The time in pauses that filling the eden has lately led to.
  double seconds_per_eden_byte() const { return _seconds_per_eden_byte; }
  size_t survivor_budget() const { return MIN2(_desired_eden, _eden_limit) / _settings.survivor_ratio; }

  // Whether the next pause should be full, if the heap is this used by then.
  bool needs_full(size_t used) const;

  // Several full pauses in a row took nearly all the time, and freed next to nothing.
  bool is_thrashing() const;
  void forgive_thrashing() { _futile_full_pauses = 0; }
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENHEAPSIZING_HPP
