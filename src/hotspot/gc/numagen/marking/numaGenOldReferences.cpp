// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/javaClasses.inline.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/marking/numaGenOldMarker.inline.hpp"
#include "gc/numagen/marking/numaGenOldReferences.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/referenceProcessorPhaseTimes.hpp"
#include "memory/padded.inline.hpp"
#include "oops/oop.inline.hpp"

NumaGenOldReferences::NumaGenOldReferences(uint max_workers)
  : _shards(PaddedArray<Shard, mtGC>::create_unfreeable(ShardCount)),
    _is_old(NumaGenChunks::is_old),
    _is_alive(NumaGenOldMarks::is_alive),
    _processor(&_is_old, max_workers, max_workers, false /* concurrent_discovery */, &_is_alive) {}

void NumaGenOldReferences::follow_soft_policy() {
  _soft_policy.setup();
  _soft_clock = java_lang_ref_SoftReference::clock();
}

// What stays anyway is marked now, and not in the finishing pause.
bool NumaGenOldReferences::discover_reference(oop reference, ReferenceType type) {
  const oop referent = java_lang_ref_Reference::unknown_referent_no_keepalive(reference);
  if (!NumaGenChunks::is_old(reference) || referent == nullptr || NumaGenOldMarks::is_alive(referent) ||
      (type == REF_FINAL && java_lang_ref_Reference::next(reference) != nullptr) ||
      (type == REF_SOFT && !_soft_policy.should_clear_reference(reference, _soft_clock))) {
    return false;
  }
  Shard& shard = _shards[NumaGenChunks::index_of(cast_from_oop<HeapWord*>(reference)) % ShardCount];
  NumaGenLocker locker(&shard.lock);
  shard.references.append(reference);
  return true;
}

void NumaGenOldReferences::hand_to_processor(NumaGenTeam* workers, NumaGenGreyObjects* grey) {
  NumaGenIndexClaimer shards(ShardCount);
  grey->expect_markers(workers->active_workers());
  workers->run("NumaGen Discover", [&](uint worker_id) {
    NumaGenOldMarker marker(grey, &_processor);
    shards.claim_all([&](size_t index) {
      for (oopDesc* reference : _shards[index].references) {
        if (java_lang_ref_Reference::discovered(reference) == nullptr) {
          reference->oop_iterate(marker.closure());
        }
      }
    });
    marker.complete(NumaGenDeadline());
  });
}

class NumaGenOldReferenceTask : public RefProcProxyTask {
  class Completion : public VoidClosure {
    NumaGenOldMarker* const _marker;

  public:
    explicit Completion(NumaGenOldMarker* marker) : _marker(marker) {}

    void do_void() override {
      NumaGenDeadline never;
      _marker->drain(&never);
    }
  };

  NumaGenGreyObjects* const _grey;
  BoolObjectClosure* const _is_alive;

public:
  NumaGenOldReferenceTask(uint max_workers, NumaGenGreyObjects* grey, BoolObjectClosure* is_alive)
    : RefProcProxyTask("NumaGen Old References", max_workers), _grey(grey), _is_alive(is_alive) {}

  void work(uint worker_id) override {
    NumaGenOldMarker marker(_grey, nullptr /* discoverer */);
    BarrierEnqueueDiscoveredFieldClosure enqueue;
    Completion completion(&marker);
    _rp_task->rp_work(worker_id, _is_alive, marker.closure(), &enqueue, &completion);
  }
};

void NumaGenOldReferences::process(NumaGenTeam* workers, NumaGenGreyObjects* grey, GCTimer* timer) {
  GCTraceTime(Info, gc, phases) time("Process Old References", timer);
  _processor.start_discovery(false /* always_clear */);
  hand_to_processor(workers, grey);
  clear();

  _processor.set_active_mt_degree(workers->active_workers());
  ReferenceProcessorPhaseTimes phase_times(timer, _processor.max_num_queues());
  NumaGenOldReferenceTask task(workers->max_workers(), grey, &_is_alive);
  grey->expect_markers(workers->active_workers());
  _processor.process_discovered_references(task, phase_times);
  phase_times.print_all_references();
  assert(grey->is_empty(), "each marker has drained what it gave away");
}

void NumaGenOldReferences::clear() {
  for (size_t index = 0; index < ShardCount; index++) {
    _shards[index].references.clear_and_deallocate();
  }
}
