// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENMIGRATIONTHREAD_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENMIGRATIONTHREAD_HPP

#include "gc/numagen/migration/numaGenMigrator.hpp"
#include "gc/shared/concurrentGCThread.hpp"

class NumaGenDirector;
class NumaGenRequestBoard;

// Moves data to the nodes that use it. It gathers the samples, has the usage reviewed, and asks for each round of
// evacuation.
class NumaGenMigrationThread : public ConcurrentGCThread {
  const NumaGenDirector* const _director;
  NumaGenRequestBoard* const _board;
  const size_t _bytes_per_second;
  NumaGenMigrator _migrator;

  PlatformMonitor _monitor;

  void tick(jlong millis);
  bool is_round_open() const;
  void run_round();
  size_t round_bytes() const;

  void run_service() override;
  void stop_service() override;

public:
  NumaGenMigrationThread(const NumaGenDirector* director, NumaGenRequestBoard* board,
                         const NumaGenMigrationPolicy::Settings& settings);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENMIGRATIONTHREAD_HPP
