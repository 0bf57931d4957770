// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENHEAPSIZING_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENHEAPSIZING_HPP

#include "gc/numagen/policy/numaGenPauseGoal.hpp"
#include "memory/allocation.hpp"
#include "utilities/globalDefinitions.hpp"

// Decides how much is allocated between pauses, how far old data may grow, when a pause is full, and how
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
    size_t min_limited_eden; // The goal does not take the eden below this.
    bool marks_concurrently;
    size_t soft_max_heap = SIZE_MAX;              // At first.
    size_t max_first_eden = SIZE_MAX;             // Each pause at most doubles it.
    double shortest_pause_seconds_goal = DBL_MAX; // The goal is as near to this as is cheap.
  };

  struct Pause {
    double seconds;
    double mutator_seconds; // Since the pause before.
    size_t eden;
    size_t copied;
    size_t used_after;
    size_t old_after;
    size_t allocated = 0; // Since the pause before, including what was freed without one.

    // Of a young pause. The old work is in none of the sizes above.
    size_t scanned = 0;
    size_t old_work = 0;
    double tracing_seconds = 0;
    double marking_seconds = 0;
    double waiting_seconds = 0; // As in NumaGenPauseGoal.
    size_t saturated = 0;
    size_t large_after = 0;  // Large objects that have stayed young.
    bool has_failed = false; // To find room for all survivors.
    NumaGenBytesByAge first_copies = {};
    size_t pretenured = 0; // The part of the eden that was born old.
    NumaGenEvacuationEconomy::Work evacuated = {};
  };

  // What the evacuation of old data has left to do.
  struct Evacuation {
    size_t work;
    size_t live;
    size_t garbage;
    size_t least_live; // That a pause can take.
    size_t headroom;   // By which old data may grow before the next marking is due.
    uint groups = UINT_MAX;

    // What survivors can use up without holding up that marking.
    size_t leeway() const { return garbage + headroom; }
  };

private:
  const Settings _settings;
  NumaGenPauseGoal _goal;
  size_t _soft_max_heap;
  size_t _desired_eden;
  size_t _wanted_old;
  size_t _live = 0; // Lasting data, when old data was last collected.
  size_t _used = 0;
  size_t _old = 0;
  size_t _large = 0;
  Evacuation _evacuation = {};
  double _helping_pauses = 0;
  double _survival; // Share of the young data that is copied.
  double _last_survival;
  bool _is_survival_rising = false;
  double _pretenured_share = 0; // It adds to old data as survivors do, but needs no room for copies.
  double _survival_if_born_young = 0;
  double _pause_share = 0;
  double _seconds_per_eden_byte = 0;
  double _excess_seconds = 0; // In pauses beyond the goal, since the eden last grew.
  uint _futile_full_pauses = 0;

  size_t free() const { return _settings.max_heap - _used; }
  size_t survivors() const { return _used - lasting(); }
  size_t eden_for_helping() const;
  size_t limited_eden() const;
  size_t largest_eden() const;
  double reserve_share() const;
  double lasting_share() const;
  size_t wanted_old_copies() const;
  size_t eden_within(size_t room) const;
  size_t capacity_with_free(double share) const;
  size_t ceiling_below(size_t heap) const;
  size_t max_old() const;
  size_t max_old_for_evacuation() const;
  void record_sizes(const Pause& pause);
  void resize_eden(const Pause& pause);
  void record_price(const Pause& pause);

public:
  explicit NumaGenHeapSizing(const Settings& settings);

  void record_young(const Pause& pause);
  void record_full(const Pause& pause, bool was_requested);

  // A marking has found so much old data alive.
  void record_live(size_t live);
  void record_marking_start() { _goal.record_marking_start(); }
  void record_collection_set(size_t live) { _goal.record_collection_set(live); }
  void record_ages(const NumaGenBytesByAge& live, size_t max_age) { _goal.record_marking(live, max_age); }
  void set_evacuation(const Evacuation& evacuation) { _evacuation = evacuation; }

  // So many of the longest pauses could do the marking that has to end before old data gains room.
  void set_helping_pauses(double count) { _helping_pauses = count; }
  void set_soft_max_heap(size_t bytes) { _soft_max_heap = bytes; }

  // How much to keep committed once old data has been collected. If that was requested,
  // no more than this share of it is free, and the eden shrinks to fit.
  size_t choose_capacity(bool was_requested, double max_free_share);

  const NumaGenPauseGoal& goal() const { return _goal; }
  size_t live() const { return _live; }
  size_t old() const { return _old; }

  // Large objects that stay young are never copied, and take room as old data does. The limits count both.
  size_t large() const { return _large; }
  size_t lasting() const { return _old + _large; }

  // Old data should be collected when it reaches the limit, and must have been when it reaches the ceiling.
  size_t old_limit() const { return MIN2(_wanted_old, old_ceiling()); }
  size_t old_ceiling() const;

  // Whether old data leaves the young too little of the whole heap.
  bool is_crowded() const { return lasting() > ceiling_below(_settings.max_heap); }

  // How much of the way from there to a full pause it has come, for a pause at which so much is used.
  double crowding(size_t used) const;

  // In fresh chunks.
  size_t room_for_pretenuring() const;

  // What the next pause has left for copying old data, if the heap is this used by then.
  size_t room_for_old_copies(size_t used) const;

  // What a pause with this eden has to free of old data, whatever the goal. That is enough for the
  // evacuation to end before the next marking is due, or more if it is holding that up.
  size_t garbage_to_keep_up(size_t eden) const;

  size_t eden_budget() const { return MIN2(limited_eden(), largest_eden()); }

  // What the next pause will copy if it is like the last. As far as the initial heap
  // has room, which the user has asked for, it allows for one like the worst of late.
  size_t expected_copies() const;
  // The time in pauses that a byte would lately have cost, in the largest eden for which there is room.
  double seconds_per_eden_byte() const { return _seconds_per_eden_byte; }
  size_t survivor_budget() const;

  // Whether the next pause has to be full, since old data has taken all that it may.
  bool is_out_of_room() const;

  // Several full pauses in a row took nearly all the time, and freed next to nothing.
  bool is_thrashing() const;
  void forgive_thrashing() { _futile_full_pauses = 0; }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENHEAPSIZING_HPP
