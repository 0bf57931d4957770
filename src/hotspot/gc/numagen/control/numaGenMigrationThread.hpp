// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENMIGRATIONTHREAD_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENMIGRATIONTHREAD_HPP

#include "gc/numagen/migration/numaGenMigrator.hpp"
#include "gc/shared/concurrentGCThread.hpp"

class NumaGenPauses;

// Moves data to the nodes that use it. It gathers the samples, has the usage reviewed, and sees each round
// of evacuation through. That takes a marking and some pauses, which a program that only reads would never cause.
class NumaGenMigrationThread : public ConcurrentGCThread {
  struct Round {
    uint full_pauses; // Before it began.
    uint marking = 0; // That chooses its chunks, once that is known.
    double rested_at_seconds = 0;
  };

  NumaGenPauses* const _pauses;
  const size_t _bytes_per_second;
  NumaGenMigrator _migrator;

  PlatformMonitor _monitor;

  void tick(jlong millis);
  bool try_advance(Round* round);
  void run_round();
  size_t round_bytes() const;

  void run_service() override;
  void stop_service() override;

public:
  NumaGenMigrationThread(NumaGenPauses* pauses, const NumaGenMigrationPolicy::Settings& settings);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENMIGRATIONTHREAD_HPP
