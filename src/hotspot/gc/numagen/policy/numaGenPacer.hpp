// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENPACER_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENPACER_HPP

#include "utilities/globalDefinitions.hpp"

// Decides when to start marking old data: so early that what is tenured meanwhile stays below the ceiling,
// and now and then while nothing is tenured. Sizes are in bytes, and times in seconds. It sees only numbers.
class NumaGenPacer {
public:
  struct Settings {
    size_t max_heap;
    size_t initial_trigger; // Until a marking has been timed.
    bool is_adaptive;       // Otherwise that is the trigger for good.
  };

  // Why a marking starts.
  enum class Cause { Growth, Suspicion, Request };

  struct State {
    size_t old;
    size_t live;
    size_t limit;
    size_t ceiling;
  };

private:
  const Settings _settings;
  double _recent_tenured = 0;
  double _recent_seconds = 0;
  size_t _last_tenured = 0;
  double _marking_seconds = 0;
  bool _has_started_early = false;
  size_t _lowest_old = 0; // Since old data was last collected.
  size_t _last_dead = SIZE_MAX;

  // A quiet period ends when much has been tenured, or old data has been collected.
  size_t _quiet_allocated = 0;
  size_t _quiet_tenured = 0;
  size_t _patience = 1; // In heaps' worth of allocation.
  size_t _burst_tenured = 0;

  // The first marking comes early, since no one knows how long it will take.
  bool starts_early() const { return _settings.is_adaptive && _marking_seconds == 0; }
  size_t timely_trigger(const State& state) const;

public:
  explicit NumaGenPacer(const Settings& settings) : _settings(settings) {}

  // The time is that since the end of the pause before.
  void record_pause(double seconds, size_t tenured, size_t old_after, bool has_collected_old);

  void record_allocation(size_t allocated, size_t tenured);

  // A marking or a full pause has found so much dead.
  void record_collection(size_t dead);
  void record_not_dead(size_t bytes) { _last_dead -= MIN2(_last_dead, bytes); }

  void record_start(Cause cause);

  // From its start until evacuation can begin.
  void record_marking(double seconds);

  // A full pause has cut one short after so long.
  void record_lost_race(double seconds);

  double tenured_per_second() const;
  double marking_seconds() const { return _marking_seconds; }

  // How much will be tenured between the decision to mark and the first evacuation.
  size_t runway() const;

  size_t trigger(const State& state) const;
  bool should_start(const State& state) const { return headroom(state) == 0; }

  // By how much old data may grow before a marking should start.
  size_t headroom(const State& state) const { return MAX2(trigger(state), state.old) - state.old; }

  // Whether old data that has not grown should be marked, with so much allocated since the last pause.
  // It may have died, and would then be missing as room when the program's next phase begins.
  bool is_stale(size_t old, size_t allocated) const;

  // Whether a collection that starts now is the last chance to clear soft references before the heap is full.
  bool is_last_chance(size_t live) const;

  // How much an evacuation has to free, so that the next marking can end within the limit.
  size_t shortfall(const State& state) const;

  // At a remark, what is left until the next trigger because this marking came early.
  size_t unused_room(const State& state) const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENPACER_HPP
