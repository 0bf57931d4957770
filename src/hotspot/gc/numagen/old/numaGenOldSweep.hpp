// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSWEEP_HPP
#define SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSWEEP_HPP

#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/policy/numaGenCollectionSet.hpp"
#include "runtime/mutex.hpp"

class NumaGenReleaseBatch;
class NumaGenTeam;

// The last step of the pause that finishes a marking. It frees the old chunks in which nothing is marked,
// and leaves the others unscrubbed. It reads no dead object.
class NumaGenOldSweep : public StackObj {
  const bool _lists_dense_runs;
  PlatformMutex _lock;
  NumaGenCollectionSet::Runs _runs;
  NumaGenCensus _census;

  static void untie_from_dead_entrant(size_t index);
  static void sweep_large(size_t index, NumaGenReleaseBatch* dead, NumaGenCollectionSet::Runs* runs,
                          NumaGenCensus* census);
  static NumaGenCollectionSet::Run run_from(size_t first);
  void sweep(size_t index, NumaGenReleaseBatch* dead, NumaGenCollectionSet::Runs* runs, NumaGenCensus* census) const;

public:
  explicit NumaGenOldSweep(bool lists_dense_runs) : _lists_dense_runs(lists_dense_runs) {}

  void run(NumaGenTeam* workers);

  // What is left. Only live objects count as old data.
  const NumaGenCensus& census() const { return _census; }
  const NumaGenCollectionSet::Runs& candidates() const { return _runs; }
};

#endif // SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSWEEP_HPP
