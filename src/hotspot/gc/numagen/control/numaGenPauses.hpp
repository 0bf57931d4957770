// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAUSES_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAUSES_HPP

#include "gc/numagen/control/numaGenRequestBoard.hpp"
#include "gc/numagen/control/numaGenShrinker.hpp"
#include "gc/numagen/full/numaGenFullCollector.hpp"
#include "gc/numagen/old/numaGenOldCollector.hpp"
#include "gc/numagen/policy/numaGenDirector.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/young/numaGenYoungCollector.hpp"

class CollectedHeap;
class NumaGenEarlyPauses;
class NumaGenPretoucher;

// Runs the pauses that the director plans, on the VM thread. Each begins with the surrender of every local
// heap, and ends by giving threads back what it has proved to be theirs alone.
// That is all that joins the local collector to the global one.
class NumaGenPauses : public CHeapObj<mtGC> {
public:
  // The parts of the heap that pauses and concurrent threads work with.
  struct Parts {
    NumaGenDirector* director;
    NumaGenRequestBoard* board;
    NumaGenWorkers* workers;
    NumaGenCensus* census;
    NumaGenMonitoring* monitoring;
    NumaGenBeans* beans;
    NumaGenEarlyPauses* early_pauses;
    NumaGenPretoucher* pretoucher;
    void (*resize_tlabs)();
  };

private:
  using Attempt = NumaGenDirector::Attempt;

  CollectedHeap* const _heap;
  const Parts _parts;
  NumaGenYoungCollector _young;
  NumaGenFullCollector _full;
  NumaGenOldCollector _old;
  NumaGenShrinker _shrinker;
  double _last_end_seconds = 0;
  uint _copying_threads = 0;      // Whose array copies had dirtied cards by the last pause.
  size_t _young_traced_bytes = 0; // By the last young pause.

  NumaGenDirector::Snapshot snapshot_in_pause();
  void verify(bool is_wanted, const char* when);
  void activate_workers(const NumaGenPlan& plan);
  void surrender_local_heaps();
  void count_pretenured(NumaGenDirector::Report* report);
  void give_back(const NumaGenPrivacyProof& proof);
  void start_next_eden();
  void report_remark(NumaGenBeans::PauseScope* beans);

  void start_marking(const NumaGenPlan& plan);
  bool work_for_markers(const NumaGenPlan& plan, jlong pause_start_nanos);
  void collect_young(const NumaGenPlan& plan, NumaGenPrivacyProof* proof, NumaGenBeans::PauseScope* beans,
                     NumaGenDirector::Report* report);
  void collect_full(const NumaGenPlan& plan, NumaGenPrivacyProof* proof);
  void inform_director(const NumaGenPlan& plan, const NumaGenDirector::Report& report);
  void collect(const NumaGenPlan& plan);
  void pause(const NumaGenPlan& plan);
  NumaGenPlan::Kind run(NumaGenRequest request, Attempt attempt);

public:
  explicit NumaGenPauses(const Parts& parts);

  // For threads that keep pauses out.
  const Parts& parts() const { return _parts; }
  NumaGenOldCollector& old() { return _old; }
  NumaGenShrinker& shrinker() { return _shrinker; }
  NumaGenDirector::Snapshot snapshot() const;
  bool scrub(NumaGenTeam* team, const NumaGenDeadline& deadline);

  void run(NumaGenRequest request) { run(request, Attempt::None); }

  // Collects ever harder until the public object fits. Null means OutOfMemoryError.
  HeapWord* collect_and_allocate(size_t words, uint node, bool* is_thrashing);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAUSES_HPP
