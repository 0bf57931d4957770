// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENPAUSEGOAL_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENPAUSEGOAL_HPP

#include "gc/numagen/policy/numaGenEdenEconomy.hpp"
#include "gc/numagen/policy/numaGenEvacuationEconomy.hpp"
#include "utilities/globalDefinitions.hpp"

// Predicts how long young pauses take, and decides how much one may collect. Work is measured in bytes
// that are copied, or scanned on cards. Times are in seconds. It sees only numbers.
//
// The goal may be a range. It is then the shortest that allows a worthwhile eden and a cheap evacuation.
class NumaGenPauseGoal {
public:
  struct Pause {
    double seconds;
    double tracing_seconds; // The part that depends on the work.
    size_t eden;
    size_t young_work;
    size_t old_work;
    double mutator_seconds = 0; // In which the eden was filled.
    double waiting_seconds = 0; // The part of the tracing in which no worker ran.
    size_t saturated_work = 0;  // The part of the young work that a smaller eden would have left too.
    size_t scanned_work = 0;    // The part of the young work that is on cards.
    NumaGenBytesByAge first_copies = {};
    size_t max_eden = 0; // That the heap has room for.
    size_t pretenured = 0;
    NumaGenEvacuationEconomy::Work evacuated = {};
    size_t used = 0;                   // Of the heap, afterwards.
    size_t survivable_eden = SIZE_MAX; // The heap has room for copies of all of it.
  };

  struct Range {
    double shortest;
    double longest;
  };

  // The goal takes the eden below this only while the program still runs for longer than it is paused.
  // It is about what a processor's last cache holds, so a smaller one gains nothing else.
  static const size_t SmallEden = 16 * M;

  // Threads need a few chunks each, however seldom they allocate.
  static const size_t MinEden = 2 * M;

  // Without room to spare, old data must shrink clearly faster than survivors add to it.
  static constexpr double FreedPerSurvivor = 2;

private:
  const Range _range;
  const size_t _max_eden;
  const size_t _untimed_eden; // With a range, it may be this at once: even if all survives, the longest holds.
  NumaGenEdenEconomy _economy;
  NumaGenEvacuationEconomy _evacuation_economy;
  double _goal;
  size_t _eden_limit;
  size_t _harmless_eden = 0;       // It may exceed what the goal allows, but does not lengthen that for mixed pauses.
  size_t _prudent_eden = SIZE_MAX; // No larger one is needed, or would be safe if the program changed.
  double _eden_floor = SmallEden;
  double _tracing_allowance;
  double _seconds_per_eden_byte;
  double _seconds_per_young_byte;
  double _worst_seconds_per_young_byte; // Of late.
  double _seconds_per_old_byte;

  void record_eden(const Pause& pause);
  void choose_goal(const Pause& pause, double saturated_seconds, double card_seconds, double born_old_seconds);
  size_t proven_eden(const Pause& pause) const;
  size_t eden_if_sites_change(const Pause& pause) const;
  size_t eden_if_all_survives(const Pause& pause) const;
  size_t above_floor(double bytes, size_t limit) const;

public:
  NumaGenPauseGoal(Range range, size_t max_eden, size_t max_first_eden);

  void record(const Pause& pause);
  void record_marking_start();
  void record_collection_set(size_t live) { _evacuation_economy.record_collection_set(live); }
  void record_marking(const NumaGenBytesByAge& live, size_t max_age) { _economy.record_marking(live, max_age); }

  double seconds() const { return _goal; }

  // From the present goal at an urgency of zero to the longest at one, by equal factors.
  double seconds_at(double urgency) const;
  double seconds_per_old_byte() const { return _seconds_per_old_byte; }

  // How much young work fits in a pause.
  size_t young_work() const;

  // How much may be cards that no allocation has led to. Avoiding them costs the program time, so the longest goal
  // counts.
  size_t card_work() const;

  // How much old work fits in a pause beside this eden.
  size_t old_work_beside(size_t eden) const;

  // The limit while so much old work is waiting, of which a pause takes a group or more. Until that is done, survivors
  // must stay well within the leeway.
  size_t eden_limit_beside(size_t old_work, uint groups, size_t leeway, double survival) const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENPAUSEGOAL_HPP
