// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENEVACUATIONECONOMY_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENEVACUATIONECONOMY_HPP

#include "utilities/globalDefinitions.hpp"

// Finds how long mixed pauses are worth being, for a user who has given no goal. A pause reads a remembered card once,
// however many of its groups the card refers to. So where old objects refer to each other at random, an evacuation
// in many short pauses reads the same cards again and again. Sizes are in bytes, and times in seconds.
// It sees only numbers.
class NumaGenEvacuationEconomy {
public:
  // Of one mixed pause.
  struct Work {
    size_t copied = 0;
    size_t cards = 0;          // The sum over its groups.
    size_t distinct_cards = 0; // Of the whole evacuation.
  };

private:
  struct Evacuation {
    double eden = 0; // Filled from the start of its marking to that of the next.
    double seconds = 0;
    double pauses = 0;
    double copied = 0;
    double cards = 0;
    double distinct_cards = 0;
    double log_prices = 0; // Their sum.
    double prices = 0;

    double work_in(double pause_count) const;
    double seconds_in(double pause_count) const { return seconds * work_in(pause_count) / work_in(pauses); }
    double most_seconds() const;
    double most_seconds_per_eden_byte() const { return most_seconds() / MAX2(eden, 1.0); }
  };

  Evacuation _present;
  Evacuation _dearest;       // Of late.
  double _planned = DBL_MAX; // What the last marking has chosen to copy.

public:
  void record_eden(size_t bytes) { _present.eden += static_cast<double>(bytes); }
  // The seconds are the part of the pause that is due to the work.
  void record_mixed_pause(const Work& work, double seconds);
  void record_price(double seconds_per_byte);
  void start_cycle();
  void record_collection_set(size_t live) { _planned = static_cast<double>(live); }

  // Of those that have been recorded in this cycle.
  double mean_price_or(double guess) const;

  // How long a pause has to spend on old data, so that the program loses no more than it tolerates for each
  // byte of eden, against pauses that spend the longest. Zero if the shortest will do.
  double needed_seconds(double tolerated_seconds_per_byte, double longest) const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENEVACUATIONECONOMY_HPP
