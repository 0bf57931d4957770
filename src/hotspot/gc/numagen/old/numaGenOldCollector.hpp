// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_OLD_NUMAGENOLDCOLLECTOR_HPP
#define SHARE_GC_NUMAGEN_OLD_NUMAGENOLDCOLLECTOR_HPP

#include "gc/numagen/marking/numaGenCodeSieve.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenGreyObjects.hpp"
#include "gc/numagen/marking/numaGenOldReferences.hpp"
#include "gc/numagen/policy/numaGenCollectionSet.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/numagen/young/numaGenYoungCollector.hpp"

// Collects old data without a full pause. docs/design.md says why that is right.
// It does what it is told, and alone changes the NumaGenCycle. Work beside the program comes in
// steps that keep no state in their threads, so a pause can go on with it, or abandon it.
class NumaGenOldCollector : public CHeapObj<mtGC> {
  using Phase = NumaGenPhase;

  NumaGenWorkers* const _workers;
  NumaGenYoungCollector* const _young;
  NumaGenCensus* const _census;
  NumaGenGreyObjects _grey;
  NumaGenOldReferences _references;
  NumaGenCollectionSet _collection_set;
  NumaGenCodeSieve _code;        // For unmarked constants until the remark, and then for those in groups.
  volatile jlong _cpu_nanos = 0; // In steps, since they were last taken into account.

  // By the clock of NumaGenBirths. What was tenured between the two has not been moved since.
  size_t _unmoved_since = 0;
  size_t _marking_start = 0;
  NumaGenBytesByAge _live_by_age;

  static Phase phase() { return NumaGenCycle::phase(); }
  static void set_phase(Phase phase) { Atomic::store(&NumaGenCycle::_phase, phase); }

  template <typename Function>
  void step(NumaGenTeam* team, const char* name, Function function);

  bool must_unload_code() const;
  void sweep(NumaGenCollectionSet::Terms terms, GCTimer* timer);
  void remember_roots();
  void condemn(const NumaGenCollectionSet::Run& run, bool stays);

  template <typename Function>
  void take_remembered(NumaGenRememberedSets::Mask sets, Function function);

public:
  NumaGenOldCollector(NumaGenWorkers* workers, NumaGenYoungCollector* young, NumaGenCensus* census);

  const NumaGenCollectionSet& collection_set() const { return _collection_set; }

  // Before a young collection. It ends an evacuation.
  void start_marking(bool clears_soft_references);

  // Around every young collection.
  NumaGenYoungCollector::Marking marking();
  void after_young_collection();

  // The objects are about to leave the global heap, where a marker would have scanned them.
  void shade_referents_of(const GrowableArrayView<oopDesc*>& objects);

  // The code is new, or has been patched.
  void register_code(nmethod* nm) { _code.sift(nm); }

  void begin_precleaning() { _references.begin_precleaning(); }

  // These take one step, and return whether they have run out of work.
  bool mark(NumaGenTeam* team, const NumaGenDeadline& deadline);
  bool preclean(NumaGenTeam* team, const NumaGenDeadline& deadline);
  bool scrub(NumaGenTeam* team, const NumaGenDeadline& deadline);
  bool sort(NumaGenTeam* team, const NumaGenDeadline& deadline);

  // After a young collection, and a step that has left nothing grey. Of the terms, it fills in what it knows
  // itself, and takes what it frees off the shortfall.
  void finish_marking(const NumaGenCollectionSet::Terms& terms, GCTimer* timer);

  // What the last marking has found alive, and up to what age that is complete.
  const NumaGenBytesByAge& live_by_age() const { return _live_by_age; }
  size_t max_counted_age() const { return _marking_start - MIN2(_marking_start, _unmoved_since); }

  // Brings the groups' work up to date.
  void count_remembered();

  // How many of the waiting groups have remembered sets of their own.
  uint sorted_groups() const;

  // Hands so many groups to the young collection that follows.
  void condemn_groups(uint count, GCTimer* timer);

  // Groups that are still waiting stay where they are.
  void end_evacuation();

  // Before a full collection.
  void abandon();
};

#endif // SHARE_GC_NUMAGEN_OLD_NUMAGENOLDCOLLECTOR_HPP
