// SPDX-License-Identifier: GPL-2.0-only

#include "compiler/oopMap.hpp"
#include "gc/numagen/global/numaGenChunkClaimer.hpp"
#include "gc/numagen/global/numaGenDeathWatch.hpp"
#include "gc/numagen/global/numaGenPrivacyProof.hpp"
#include "gc/numagen/global/numaGenYoungCollector.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenReleaseBatch.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/globals_extension.hpp"

// A chunk whose cards are all dirty is much work, and a dead one is very little.
static const size_t ScannedChunksPerClaim = 1;
static const size_t SweptChunksPerClaim = 64;
static const size_t SweptChunksPerWorker = 256;

static bool is_survivor(oop obj) {
  return NumaGenChunks::kind_of(obj) == NumaGenChunkKind::Survivor;
}

static bool is_young(oop obj) {
  return !NumaGenChunks::is_old(obj);
}

static bool is_old_or_evacuated(oop obj) {
  return NumaGenChunks::kind_of(obj) != NumaGenChunkKind::Young || obj->is_forwarded();
}

static size_t old_buffers_index(uint worker_id) {
  return size_t(worker_id) * NumaGenNuma::node_count();
}

// Only survivors are discovered as references. An old one keeps its referent until a full collection.
NumaGenYoungCollector::NumaGenYoungCollector(NumaGenWorkers* workers)
  : _workers(workers),
    _is_survivor(is_survivor),
    _is_alive(is_old_or_evacuated),
    _is_young(is_young),
    _references(&_is_survivor, workers->max_workers(), workers->max_workers(), false /* concurrent_discovery */,
                &_is_alive),
    _old_buffers(new NumaGenOldBuffer[old_buffers_index(workers->max_workers())]),
    _tenuring(MIN2(InitialTenuringThreshold, MaxTenuringThreshold), FLAG_IS_DEFAULT(MaxTenuringThreshold)) {
  ScavengableNMethods::initialize(&_is_young);
}

void NumaGenYoungCollector::forget_old_chunks() {
  for (size_t i = 0; i < old_buffers_index(_workers->max_workers()); i++) {
    _old_buffers[i].forget();
  }
}

// Keeps a class loader flagged as modified while it refers to young objects.
class NumaGenYoungClassLoaderClosure : public CLDClosure, public OopClosure {
  OopClosure* const _update;
  bool _has_young = false;

  void do_oop(oop* p) override {
    _update->do_oop(p);
    _has_young = _has_young || (*p != nullptr && is_young(*p));
  }

  void do_oop(narrowOop* p) override { ShouldNotReachHere(); }

public:
  explicit NumaGenYoungClassLoaderClosure(OopClosure* update) : _update(update) {}

  void do_cld(ClassLoaderData* cld) override {
    _has_young = false;
    cld->oops_do(this, ClassLoaderData::_claim_none, true /* clear_modified_oops */);
    if (_has_young) {
      cld->record_modified_oops();
    }
  }
};

static NumaGenEvacuator* evacuator_at(const NumaGenTracers* evacuators, size_t worker_id) {
  return static_cast<NumaGenEvacuator*>(evacuators->at(checked_cast<uint>(worker_id)));
}

void NumaGenYoungCollector::trace(NumaGenTracers* evacuators, NumaGenPrivacyProof* proof) {
  GCTraceTime(Info, gc, phases) time("Evacuate", &_timer);
  NumaGenRoots<> roots(NumaGenRootSet::Young, _workers->active_workers());
  NumaGenChunkClaimer flagged(ScannedChunksPerClaim);

  evacuators->trace("NumaGen Evacuate", [&](NumaGenTracer* tracer) {
    NumaGenEvacuator* const evacuator = static_cast<NumaGenEvacuator*>(tracer);
    OopClosure* const update = evacuator->root_closure();
    NumaGenYoungClassLoaderClosure class_loaders(update);
    NMethodToOopClosure code(update, NMethodToOopClosure::FixRelocations);
    roots.vm_roots_do(update, &class_loaders, &code);
    roots.threads_do([&](Thread* thread) { proof->scan_thread(thread, update, nullptr); });
    evacuator->drain();

    flagged.claim_all(
        evacuator->node(), [](size_t from, size_t limit) { return NumaGenTables::cards().next_flagged(from, limit); },
        [&](size_t index) { evacuator->scan_dirty_cards(index); });
  });
}

static size_t next_young(size_t from, size_t limit) {
  return NumaGenChunks::next_of_kind(NumaGenChunkKind::Young, from, limit);
}

// It passes for a chunk of survivors, until a pause finds it unpinned.
static void keep(NumaGenChunk* chunk, NumaGenCensus* census) {
  chunk->increment_age();
  chunk->set_top(chunk->is_large() ? chunk->top() : chunk->end());
  census->count_young(chunk);
}

void NumaGenYoungCollector::sweep(NumaGenTracers* evacuators, size_t young_chunks, bool is_complete,
                                  NumaGenCensus* census) {
  GCTraceTime(Info, gc, phases) time("Free Chunks", &_timer);
  NumaGenIndexClaimer worker_ids(_workers->active_workers());
  NumaGenChunkClaimer condemned(SweptChunksPerClaim);
  census->survivors = 0;
  census->young_large = 0;

  _workers->share("NumaGen Sweep", young_chunks / SweptChunksPerWorker, [&](uint worker_id) {
    NumaGenCensus part;
    worker_ids.claim_all([&](size_t id) { evacuator_at(evacuators, id)->finish(&part); });
    NumaGenReleaseBatch dead(false /* may_be_old */);
    condemned.claim_all(NumaGenNuma::current_node(), next_young, [&](size_t index) {
      NumaGenChunk* const chunk = NumaGenChunks::at(index);
      if (is_complete && !chunk->is_pinned()) {
        dead.add(index, chunk->span());
      } else {
        keep(chunk, &part);
      }
    });
    census->add(part);
  });

  NumaGenChunks::indices_do(NumaGenChunkKind::Survivor, [](size_t index) {
    NumaGenChunks::relabel(NumaGenChunks::at(index), NumaGenChunkKind::Young);
  });
}

void NumaGenYoungCollector::update_tenuring(const NumaGenTracers* evacuators, size_t survivor_bytes) {
  NumaGenTenuring::Pause survival = {};
  AgeTable ages(false /* global */);
  for (uint id = 0; id < _workers->active_workers(); id++) {
    survival.aged_words += evacuator_at(evacuators, id)->aged_words();
    ages.merge(evacuator_at(evacuators, id)->ages());
  }
  for (const size_t words : ages.sizes) {
    survival.young_words += words;
  }
  survival.age_that_fits = ages.compute_tenuring_threshold(survivor_bytes / HeapWordSize * TargetSurvivorRatio / 100);
  _tenuring.record(survival);
  ages.print_age_table();
  _events.report_tenuring_threshold(_tenuring.threshold());
}

NumaGenYoungCollector::Result NumaGenYoungCollector::collect(size_t survivor_bytes, NumaGenEarlyTenuring early,
                                                             NumaGenPrivacyProof* proof, NumaGenCensus* census) {
  // Each worker opens a chunk on each node, however little survives.
  const uint count = _workers->active_workers();
  const size_t survivor_chunks = survivor_bytes / NumaGenChunkBytes + size_t(count) * NumaGenNuma::node_count();
  const size_t young_chunks = NumaGenChunks::used() - census->old_chunks / NumaGenChunkBytes;
  NumaGenEvacuationPlan plan = {&_references, _tenuring.threshold(), early, NumaGenDeathWatch::null_queue(),
                                checked_cast<ssize_t>(survivor_chunks)};
  NumaGenTracers evacuators(_workers);
  for (uint id = 0; id < count; id++) {
    evacuators.add(new NumaGenEvacuator(_workers, id, &plan, &_old_buffers[old_buffers_index(id)]));
  }

  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::clear();)
  _references.start_discovery(false /* always_clear */);
  proof->begin({is_old_or_evacuated, &NumaGenTables::marks()});
  trace(&evacuators, proof);
  proof->survey(&evacuators, &_timer);
  evacuators.process_references(&_references, proof, &_timer, &_events);
  evacuators.process_weak_roots(proof, &_timer);
  proof->conclude(&evacuators);
  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::update_pointers();)
  evacuators.log_work("copied");

  Result result = {true, evacuators.traced_words() * HeapWordSize, 0, false};
  for (uint id = 0; id < count; id++) {
    const NumaGenEvacuator* const evacuator = evacuator_at(&evacuators, id);
    result.is_complete = result.is_complete && !evacuator->has_failed();
    result.scanned_bytes += evacuator->scanned_words() * HeapWordSize;
    result.has_young_watchers = result.has_young_watchers || evacuator->has_young_watchers();
  }
  sweep(&evacuators, young_chunks, result.is_complete, census);
  update_tenuring(&evacuators, survivor_bytes);
  return result;
}
