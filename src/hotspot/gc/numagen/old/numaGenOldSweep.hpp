// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSWEEP_HPP
#define SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSWEEP_HPP

#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/policy/numaGenCollectionSet.hpp"
#include "gc/numagen/policy/numaGenSurvivalCurve.hpp"
#include "runtime/mutex.hpp"

class NumaGenReleaseBatch;
class NumaGenTeam;

// The last step of the pause that finishes a marking. It frees the old chunks in which nothing is marked,
// and leaves the others unscrubbed. It reads no dead object.
class NumaGenOldSweep : public StackObj {
  const bool _lists_dense_runs;
  const size_t _marking_start;
  PlatformMutex _lock;
  NumaGenCollectionSet::Runs _runs;
  NumaGenCensus _census;
  NumaGenBytesByAge _live;

  static void untie_from_dead_entrant(size_t index);
  static void sweep_large(size_t index, NumaGenReleaseBatch* dead, NumaGenCollectionSet::Runs* runs,
                          NumaGenCensus* census);
  static NumaGenCollectionSet::Run run_from(size_t first);
  void sweep(size_t index, NumaGenReleaseBatch* dead, NumaGenCollectionSet::Runs* runs, NumaGenCensus* census) const;

public:
  // The start is by the clock of NumaGenBirths.
  NumaGenOldSweep(bool lists_dense_runs, size_t marking_start)
    : _lists_dense_runs(lists_dense_runs), _marking_start(marking_start) {}

  void run(NumaGenTeam* workers);

  // What is left. Only live objects count as old data.
  const NumaGenCensus& census() const { return _census; }
  const NumaGenCollectionSet::Runs& candidates() const { return _runs; }

  // The small objects that the marking has found alive, by how long before its start they were tenured.
  const NumaGenBytesByAge& live() const { return _live; }
};

#endif // SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSWEEP_HPP
