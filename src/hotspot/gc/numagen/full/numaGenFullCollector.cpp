// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderDataGraph.hpp"
#include "code/codeCache.hpp"
#include "gc/numagen/full/numaGenFullCollector.hpp"
#include "gc/numagen/full/numaGenMarker.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/tracing/numaGenPrivacyProof.hpp"
#include "gc/numagen/tracing/numaGenUnloading.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/shared/strongRootsScope.hpp"
#include "memory/metaspaceUtils.hpp"

static bool has_mark(oop obj) {
  return NumaGenTables::marks().is_set(cast_from_oop<HeapWord*>(obj));
}

NumaGenFullCollector::NumaGenFullCollector(NumaGenWorkers* workers)
  : _workers(workers),
    _is_marked(has_mark),
    _references(&_is_any, workers->max_workers(), workers->max_workers(), false /* concurrent_discovery */,
                &_is_marked) {}

void NumaGenFullCollector::mark_from_roots(NumaGenTracers* markers, NumaGenPrivacyProof* proof) {
  GCTraceTime(Info, gc, phases) time("Mark", &_timer);
  const StrongRootsScope claims_on_code(0 /* the roots claim the threads */);
  NumaGenRoots roots(NumaGenRootSet::Strong, _workers->active_workers());
  markers->trace("NumaGen Mark", [&](NumaGenTracer* marker) {
    OopClosure* const mark = marker->root_closure();
    CLDToOopClosure class_loaders(mark, ClassLoaderData::_claim_stw_fullgc_mark);
    MarkingNMethodClosure running_code(mark, !NMethodToOopClosure::FixRelocations, true /* keepalive_nmethods */);
    roots.class_loaders_do(&class_loaders);
    roots.handles_do(mark);
    roots.threads_do([&](Thread* thread) { proof->scan_thread(thread, mark, &running_code); });
  });
}

// Returns the size of the live objects in words.
size_t NumaGenFullCollector::mark(bool clear_soft_references, NumaGenPrivacyProof* proof) {
  NumaGenTracers markers(_workers);
  for (uint id = 0; id < _workers->active_workers(); id++) {
    markers.add(new NumaGenMarker(_workers, id, &_references));
  }
  _references.start_discovery(clear_soft_references);
  proof->begin({has_mark, &NumaGenTables::claims()});
  mark_from_roots(&markers, proof);
  proof->survey(&markers, &_timer);
  markers.process_references(&_references, proof, &_timer, &_events);
  markers.process_weak_roots(proof, &_timer);
  proof->trace_claimed_constants(&markers);
  proof->conclude(&markers);
  markers.log_work("marked");
  return markers.traced_words();
}

void NumaGenFullCollector::collect(bool clear_soft_references, NumaGenCompactor::Scope scope,
                                   NumaGenPrivacyProof* proof, NumaGenCensus* census) {
  // A concurrent marking that this pause has abandoned has started the code cache's cycle already.
  if (!CodeCache::is_gc_marking_cycle_active()) {
    CodeCache::on_gc_marking_cycle_start();
  }
  const size_t live_words = mark(clear_soft_references, proof);
  // Compaction follows the marks, so it will not read a dead object's class.
  NumaGenUnloading::run(_workers, &_is_marked, &_timer);

  NumaGenCompactor(_workers, &_timer).run(scope, live_words, proof, census);
  // Only now can the heap be walked again.
  _events.report_object_count_after_gc(&_is_any, _workers);

  ClassLoaderDataGraph::clear_claimed_marks();
  ScavengableNMethods::prune_nmethods_not_into_young();
  CodeCache::on_gc_marking_cycle_finish();
  CodeCache::arm_all_nmethods();
  MetaspaceGC::compute_new_size();
}
