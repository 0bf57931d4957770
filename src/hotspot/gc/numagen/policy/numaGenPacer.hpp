// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENPACER_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENPACER_HPP

#include "utilities/globalDefinitions.hpp"

// Decides when to start marking old data: so early that what is tenured meanwhile
// stays below the ceiling. Sizes are in bytes, and times in seconds. It sees only numbers.
class NumaGenPacer {
public:
  struct Settings {
    size_t initial_trigger; // Until a marking has been timed.
    bool is_adaptive;       // Otherwise that is the trigger for good.
  };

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
  size_t _lowest_old = 0; // Since old data was last collected.

public:
  explicit NumaGenPacer(const Settings& settings) : _settings(settings) {}

  // The time is that since the end of the pause before.
  void record_pause(double seconds, size_t tenured, size_t old_after, bool has_collected_old);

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

  // How much an evacuation has to free, so that the next marking can end within the limit.
  size_t shortfall(const State& state) const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENPACER_HPP
