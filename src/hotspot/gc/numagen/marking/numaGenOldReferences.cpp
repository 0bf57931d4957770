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
#include "runtime/prefetch.inline.hpp"

// About as many cache misses as a core can have under way.
static const int PrefetchedReferences = 16;

NumaGenOldReferences::NumaGenOldReferences(uint max_workers)
  : _shards(PaddedArray<Shard, mtGC>::create_unfreeable(ShardCount)),
    _is_old(NumaGenChunks::is_old),
    _is_alive(NumaGenOldMarks::is_alive),
    _processor(&_is_old, max_workers, max_workers, false /* concurrent_discovery */, &_is_alive) {}

void NumaGenOldReferences::start(bool clears_soft_references) {
  _clears_all = clears_soft_references;
  follow_soft_policy();
}

void NumaGenOldReferences::follow_soft_policy() {
  _soft_policy.setup();
  _soft_clock = java_lang_ref_SoftReference::clock();
}

// What stays anyway is marked now, and not in the finishing pause.
bool NumaGenOldReferences::discover_reference(oop reference, ReferenceType type) {
  const oop referent = java_lang_ref_Reference::unknown_referent_no_keepalive(reference);
  if (!NumaGenChunks::is_old(reference) || referent == nullptr || NumaGenOldMarks::is_alive(referent) ||
      (type == REF_FINAL && java_lang_ref_Reference::next(reference) != nullptr) ||
      (type == REF_SOFT && !_clears_all && !_soft_policy.should_clear_reference(reference, _soft_clock))) {
    return false;
  }
  Shard& shard = _shards[NumaGenChunks::index_of(cast_from_oop<HeapWord*>(reference)) % ShardCount];
  NumaGenLocker locker(&shard.lock);
  if (java_lang_ref_Reference::discovered(reference) == nullptr) {
    java_lang_ref_Reference::set_discovered_raw(reference, reference);
    shard.references.append(reference);
  }
  return true;
}

void NumaGenOldReferences::begin_precleaning() {
  for (size_t index = 0; index < ShardCount; index++) {
    _shards[index].unchecked = _shards[index].references.length();
  }
}

// A mark stays until the marking is over, and a referent changes only to null.
bool NumaGenOldReferences::preclean(Shard* shard, NumaGenDeadline* deadline) {
  while (shard->unchecked > 0 && deadline->allows(NumaGenDeadline::ObjectWords)) {
    const int index = --shard->unchecked;
    Prefetch::write(shard->references.at(MAX2(0, index - PrefetchedReferences)), 0);
    const oop reference = shard->references.at(index);
    const oop referent = java_lang_ref_Reference::unknown_referent_no_keepalive(reference);
    if (referent == nullptr || NumaGenOldMarks::is_alive(referent)) {
      java_lang_ref_Reference::set_discovered_raw(reference, nullptr);
      shard->references.delete_at(index);
    }
  }
  // Freeing a long list takes too long for the remark.
  if (shard->unchecked == 0) {
    shard->references.shrink_to_fit();
  }
  return shard->unchecked == 0;
}

bool NumaGenOldReferences::preclean(NumaGenTeam* team, const NumaGenDeadline& deadline) {
  NumaGenIndexClaimer shards(ShardCount);
  volatile bool is_complete = true;
  team->share("NumaGen Preclean", team->active_workers(), [&](uint worker_id) {
    NumaGenDeadline own = deadline;
    shards.claim_all([&](size_t index) {
      if (!preclean(&_shards[index], &own)) {
        Atomic::store(&is_complete, false);
      }
    });
  });
  return is_complete;
}

// Calls function(oop) for each of its references, which are then as if they had never been discovered.
template <typename Function>
void NumaGenOldReferences::take_shard(size_t index, Function function) {
  for (oopDesc* reference : _shards[index].references) {
    java_lang_ref_Reference::set_discovered_raw(reference, nullptr);
    function(reference);
  }
  _shards[index].references.clear_and_deallocate();
  _shards[index].unchecked = 0;
}

void NumaGenOldReferences::hand_to_processor(NumaGenTeam* workers, NumaGenGreyObjects* grey) {
  NumaGenIndexClaimer shards(ShardCount);
  grey->expect_markers(workers->active_workers());
  workers->run("NumaGen Discover", [&](uint worker_id) {
    NumaGenOldMarker marker(grey, &_processor);
    shards.claim_all(
        [&](size_t index) { take_shard(index, [&](oop reference) { reference->oop_iterate(marker.closure()); }); });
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
  size_t listed = 0;
  for (size_t index = 0; index < ShardCount; index++) {
    listed += _shards[index].references.length();
  }
  log_debug(gc, ref)("Old references: %zu", listed);
  _processor.start_discovery(_clears_all);
  hand_to_processor(workers, grey);

  _processor.set_active_mt_degree(workers->active_workers());
  ReferenceProcessorPhaseTimes phase_times(timer, _processor.max_num_queues());
  NumaGenOldReferenceTask task(workers->max_workers(), grey, &_is_alive);
  grey->expect_markers(workers->active_workers());
  _processor.process_discovered_references(task, phase_times);
  phase_times.print_all_references();
  assert(grey->is_empty(), "each marker has drained what it gave away");
}

void NumaGenOldReferences::abandon(NumaGenTeam* workers) {
  workers->for_each("NumaGen Forget References", ShardCount, ShardCount,
                    [&](uint worker_id, size_t index) { take_shard(index, [](oop reference) {}); });
}
