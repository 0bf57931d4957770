// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENEDENECONOMY_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENEDENECONOMY_HPP

#include "gc/numagen/policy/numaGenSurvivalCurve.hpp"

// Finds how large an eden is worth its pauses, for a user who has given no goal. A larger one saves time in two ways
// only: the fixed part of a pause comes less often, and objects have longer to die. Sizes are in bytes, and times in
// seconds. It sees only numbers.
class NumaGenEdenEconomy {
public:
  struct Pause {
    size_t eden;
    double mutator_seconds; // In which it was filled.
    double fixed_seconds;   // The part of the pause that no eden changes.
    double copying_seconds; // For the survivors, and for earlier ones that were copied again, young or old.
    NumaGenBytesByAge survivors;
    double card_seconds = 0; // It grows with the eden, which thus saves none of it.
  };

  // The share of its time that a program gives for short pauses.
  static constexpr double ToleratedLoss = 0.05;

private:
  NumaGenSurvivalCurve _curve;
  double _fixed_seconds = 0;
  double _mutator_seconds_per_byte = 0;

  // Sums over recent pauses.
  double _copying_seconds = 0;
  double _survivors = 0;
  double _card_seconds = 0;
  double _eden = 0;

  double pause_seconds(double eden) const;
  double seconds_with_cards(double eden) const;

public:
  void record_pause(const Pause& pause);
  void record_marking(const NumaGenBytesByAge& live, size_t max_age) { _curve.record_marking(live, max_age); }

  // What the program gives for short pauses, for each byte of eden.
  double tolerated_seconds_per_byte() const;
  double fixed_seconds() const { return _fixed_seconds; }

  struct Choice {
    size_t needed;   // The least that costs the program about as little time as the best.
    size_t harmless; // The same, or a larger one whose pauses are hardly longer.
  };

  Choice choose(size_t max_eden, double max_pause_seconds) const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENEDENECONOMY_HPP
