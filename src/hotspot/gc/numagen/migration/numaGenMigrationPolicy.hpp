// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATIONPOLICY_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATIONPOLICY_HPP

#include "gc/numagen/migration/numaGenBalance.hpp"

// Decides which misplaced data to move, and when. The kernel moves a divisible unit at once. All others are
// evacuated, which takes a marking of all old data, so they are gathered into rounds. Sizes are in bytes,
// and times in seconds. It sees only numbers.
class NumaGenMigrationPolicy {
public:
  using Move = NumaGenBalance::Move;
  using Moves = GrowableArrayCHeap<Move, mtGC>;

  struct Settings {
    size_t bytes_per_second;
    size_t max_evacuated_unit; // One worker has to copy it within a pause.
  };

  struct Limits {
    size_t round;
    size_t room[NumaGenUsage::MaxNodes];
  };

  struct Plan {
    Moves by_kernel;
    Moves by_evacuation;
    size_t used = 0;
    size_t misplaced = 0; // Of the used data, whether or not it can move now.
    size_t evacuated = 0;
    size_t refused = 0;             // For lack of room.
    const char* obstacle = nullptr; // To a round. Then nothing is to be evacuated.
  };

private:
  const Settings _settings;

  // Both accounts fill with time, and may be overdrawn once.
  double _byte_credit;
  double _time_credit;

  size_t _earlier_misplaced[2] = {}; // At the last reviews.

  void pass_time(double seconds);
  const char* obstacle_to_round(const Plan& plan) const;

public:
  explicit NumaGenMigrationPolicy(const Settings& settings);

  // The time is that since the last review.
  void review(const NumaGenUsage& usage, double seconds, Limits limits, Plan* plan);

  void record_round(double seconds);
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATIONPOLICY_HPP
