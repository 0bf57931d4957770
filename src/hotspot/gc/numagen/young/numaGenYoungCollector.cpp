// SPDX-License-Identifier: GPL-2.0-only

#include "compiler/oopMap.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"
#include "gc/numagen/memory/numaGenReleaseBatch.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/pretenuring/numaGenFreeLists.hpp"
#include "gc/numagen/pretenuring/numaGenPretenuredChunks.hpp"
#include "gc/numagen/pretenuring/numaGenSiteSamples.hpp"
#include "gc/numagen/tracing/numaGenDeathWatch.hpp"
#include "gc/numagen/tracing/numaGenPrivacyProof.hpp"
#include "gc/numagen/young/numaGenCardScanner.hpp"
#include "gc/numagen/young/numaGenFailedChunks.hpp"
#include "gc/numagen/young/numaGenYoungCollector.hpp"
#include "gc/numagen/young/numaGenYoungRoots.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/shared/strongRootsScope.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/globals_extension.hpp"

// A chunk whose cards are all dirty is much work, and one with a note is less than its claim. So claims are as large
// as leaves each worker many. A dead chunk is very little.
static const size_t MaxScannedChunksPerClaim = 16;
static const size_t ClaimsPerWorker = 64;
static const size_t SweptChunksPerClaim = 64;
static const size_t SweptChunksPerWorker = 256;

static bool is_survivor(oop obj) {
  return NumaGenChunks::kind_of(obj) == NumaGenChunkKind::Survivor;
}

static bool is_old_or_evacuated(oop obj) {
  return NumaGenChunks::kind_of(obj) != NumaGenChunkKind::Young || obj->is_forwarded();
}

static size_t old_buffers_index(uint worker_id) {
  return size_t(worker_id) * NumaGenNuma::node_count() * NumaGenEvacuator::OldBuffersPerNode;
}

// That costs each worker another partly filled chunk on each node, which must be little beside the heap.
static bool can_separate_old(uint workers) {
  const size_t chunks_per_buffer = 128;
  return NumaGenChunks::count() >= chunks_per_buffer * workers * NumaGenNuma::node_count();
}

// Only survivors are discovered as references. An old one keeps its referent until old data is collected.
NumaGenYoungCollector::NumaGenYoungCollector(NumaGenWorkers* workers)
  : _workers(workers),
    _is_survivor(is_survivor),
    _is_alive(is_old_or_evacuated),
    _may_move(numagen_may_move),
    _references(&_is_survivor, workers->max_workers(), workers->max_workers(), false /* concurrent_discovery */,
                &_is_alive),
    _old_buffers(new NumaGenOldBuffer[old_buffers_index(workers->max_workers())]),
    _tenuring(MIN2(InitialTenuringThreshold, MaxTenuringThreshold), FLAG_IS_DEFAULT(MaxTenuringThreshold)) {
  ScavengableNMethods::initialize(&_may_move);
}

void NumaGenYoungCollector::forget_old_chunks() {
  for (size_t i = 0; i < old_buffers_index(_workers->max_workers()); i++) {
    _old_buffers[i].forget();
  }
  NumaGenPretenuredChunks::forget();
  NumaGenFreeLists::forget();
}

static NumaGenEvacuator* evacuator_at(const NumaGenTracers* evacuators, size_t worker_id) {
  return static_cast<NumaGenEvacuator*>(evacuators->at(checked_cast<uint>(worker_id)));
}

// Adds the cards to the result, and returns how long the roots took.
NumaGenYoungCollector::Duration NumaGenYoungCollector::trace(NumaGenTracers* evacuators, const NumaGenPlan& plan,
                                                             NumaGenPrivacyProof* proof, Result* result) {
  GCTraceTime(Info, gc, phases) time("Evacuate", &_timer);
  const StrongRootsScope claims_on_code(0 /* the roots claim the threads */);
  NumaGenRoots roots(NumaGenRootSet::Young, _workers->active_workers());
  NumaGenChunkClaimer flagged(
      clamp<size_t>(_flagged_chunks / ClaimsPerWorker / _workers->active_workers(), 1, MaxScannedChunksPerClaim));
  _flagged_chunks = 0;
  const jlong start_nanos = os::javaTimeNanos();
  volatile jlong roots_done_nanos = 0;
  volatile jlong roots_cpu_nanos = 0; // Of the last worker to finish them.

  // References in instructions are not aligned, so a marker must not read them while they are being updated.
  if (NumaGenCycle::is_marking()) {
    const WithActiveWorkers one(_workers, 1);
    _workers->run("NumaGen Code", [&](uint worker_id) {
      NumaGenYoungCodeClosure code(evacuators->at(worker_id)->weak_root_closure());
      roots.code_do(&code);
    });
  }

  evacuators->trace("NumaGen Evacuate", [&](NumaGenTracer* tracer) {
    const jlong start_cpu_nanos = os::current_thread_cpu_time();
    NumaGenEvacuator* const evacuator = static_cast<NumaGenEvacuator*>(tracer);
    OopClosure* const shade = evacuator->old_marking_closure();
    NumaGenYoungClassLoaderClosure class_loaders(evacuator->weak_root_closure(),
                                                 NumaGenCycle::marks_tenured() ? shade : nullptr);
    NumaGenYoungCodeClosure code(evacuator->weak_root_closure());
    MarkingNMethodClosure running_code(shade, !NMethodToOopClosure::FixRelocations, true /* keepalive_nmethods */);
    OopClosure* const update = evacuator->root_closure();
    roots.vm_roots_do(update, &class_loaders, &code);
    log_trace(gc, remset)("Roots: %zu class loaders, %zu compiled methods", class_loaders.count(), code.count());
    roots.threads_do(
        [&](Thread* thread) { proof->scan_thread(thread, update, shade != nullptr ? &running_code : nullptr); });
    Atomic::store(&roots_done_nanos, os::javaTimeNanos());
    Atomic::store(&roots_cpu_nanos, os::current_thread_cpu_time() - start_cpu_nanos);
    evacuator->drain();

    NumaGenCardScanner cards(evacuator, plan.may_defer);
    size_t chunks = 0;
    flagged.claim_all(
        evacuator->node(), [](size_t from, size_t limit) { return NumaGenTables::cards().next_flagged(from, limit); },
        [&](size_t index) {
          cards.scan(index);
          chunks++;
        });
    cards.finish();
    Atomic::add(&_flagged_chunks, chunks, memory_order_relaxed);
    Atomic::add(&result->scanned_bytes, cards.scanned_words() * HeapWordSize, memory_order_relaxed);
    Atomic::add(&result->saturated_bytes, cards.saturated_words() * HeapWordSize, memory_order_relaxed);
  });
  return {static_cast<double>(roots_done_nanos - start_nanos) / NANOSECS_PER_SEC,
          static_cast<double>(roots_cpu_nanos) / NANOSECS_PER_SEC};
}

static size_t next_young(size_t from, size_t limit) {
  return NumaGenChunks::next_of_kind(NumaGenChunkKind::Young, from, limit);
}

// It passes for a chunk of survivors, until a pause finds it unpinned.
static void keep(NumaGenChunk* chunk, NumaGenCensus* census) {
  chunk->increment_age();
  chunk->set_top(chunk->is_large() ? chunk->top() : chunk->end());
  census->count_young(chunk);
  NumaGenKeptChunks::add(chunk);
}

void NumaGenYoungCollector::sweep(NumaGenTracers* evacuators, size_t young_chunks, NumaGenCensus* census) {
  GCTraceTime(Info, gc, phases) time("Free Chunks", &_timer);
  NumaGenIndexClaimer worker_ids(_workers->active_workers());
  NumaGenChunkClaimer condemned(SweptChunksPerClaim);
  census->survivors = 0;
  census->young_large = 0;
  census->young_large_chunks = 0;
  census->aged_large_chunks = 0;

  _workers->share("NumaGen Sweep", young_chunks / SweptChunksPerWorker, [&](uint worker_id) {
    NumaGenCensus part;
    worker_ids.claim_all([&](size_t id) { evacuator_at(evacuators, id)->finish(&part); });
    NumaGenReleaseBatch dead(false /* may_be_old */);
    condemned.claim_all(NumaGenNuma::current_node(), next_young, [&](size_t index) {
      NumaGenChunk* const chunk = NumaGenChunks::at(index);
      assert(!NumaGenRememberedSets::has_any(index), "they would pass for marks");
      if (!chunk->is_pinned()) {
        if (chunk->is_leaving() && chunk->is_sampled()) {
          NumaGenChunks::renew(chunk);
        }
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

NumaGenYoungCollector::Result NumaGenYoungCollector::collect(const NumaGenPlan& plan, const Marking& marking,
                                                             NumaGenPrivacyProof* proof, NumaGenCensus* census) {
  // Each worker opens a chunk on each node, however little survives.
  const uint count = _workers->active_workers();
  const size_t survivor_chunks =
      _tenuring.survivor_bytes(plan.survivor_bytes) / NumaGenChunkBytes + size_t(count) * NumaGenNuma::node_count();
  const size_t young_chunks = NumaGenChunks::used() - census->old_chunks / NumaGenChunkBytes;
  NumaGenEvacuationPlan evacuation = {&_references,
                                      plan.tenures_all ? 0 : _tenuring.threshold(),
                                      plan.tenures_early,
                                      plan.tenures_all || plan.clears_soft_references,
                                      NumaGenDeathWatch::null_queue(),
                                      checked_cast<ssize_t>(survivor_chunks),
                                      marking.grey,
                                      marking.discoverer,
                                      can_separate_old(count)};
  NumaGenTracers evacuators(_workers);
  for (uint id = 0; id < count; id++) {
    evacuators.add(new NumaGenEvacuator(_workers, id, &evacuation, &_old_buffers[old_buffers_index(id)]));
  }

  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::clear();)
  _references.start_discovery(plan.clears_soft_references);
  proof->begin({is_old_or_evacuated, &NumaGenTables::marks()});
  const double start = os::elapsedTime();
  const double waited_before = _workers->waited_seconds();
  Result result = {};
  const Duration roots = trace(&evacuators, plan, proof, &result);
  proof->survey(&evacuators, &_timer);
  evacuators.process_references(&_references, proof, &_timer, &_events);
  const double seconds = os::elapsedTime() - start;
  const double cpu_seconds = seconds - (_workers->waited_seconds() - waited_before);
  result.tracing_seconds = MAX2(0.0, seconds - roots.seconds);
  result.tracing_cpu_seconds = clamp(cpu_seconds - roots.cpu_seconds, 0.0, result.tracing_seconds);
  evacuators.process_weak_roots(proof, &_timer);
  proof->conclude(&evacuators);
  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::update_pointers();)
  evacuators.log_work("copied");

  result.copied_bytes = evacuators.traced_words() * HeapWordSize;
  for (uint id = 0; id < count; id++) {
    const NumaGenEvacuator* const evacuator = evacuator_at(&evacuators, id);
    result.has_failed = result.has_failed || evacuator->has_failed();
    result.old_bytes += evacuator->old_words() * HeapWordSize;
    result.first_copies.add(evacuator->first_copies());
    result.has_young_watchers = result.has_young_watchers || evacuator->has_young_watchers();
  }
  log_debug(gc, remset)("Dirty cards: %zuK, of which %zuK would be dirty with a smaller eden", result.scanned_bytes / K,
                        result.saturated_bytes / K);
  if (result.has_failed || plan.tenures_all || plan.tenures_early) {
    NumaGenSiteSamples::drop_global();
  }
  NumaGenSiteSamples::judge_global();
  if (result.has_failed) {
    GCTraceTime(Info, gc, phases) time("Keep Failed Chunks", &_timer);
    NumaGenFailedChunks::make_old(_workers, census);
  }
  sweep(&evacuators, young_chunks, census);
  update_tenuring(&evacuators, plan.survivor_bytes);
  return result;
}
