// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderDataGraph.hpp"
#include "classfile/systemDictionary.hpp"
#include "code/codeCache.hpp"
#include "gc/numagen/global/numaGenFullCollector.hpp"
#include "gc/numagen/global/numaGenMarker.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/shared/classUnloadingContext.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/oopStorageSetParState.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/shared/strongRootsScope.hpp"
#include "gc/shared/taskTerminator.hpp"
#include "gc/shared/weakProcessor.inline.hpp"
#include "memory/metaspaceUtils.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/threads.hpp"

static bool has_mark(oop obj) {
  return NumaGenTables::marks().is_set(cast_from_oop<HeapWord*>(obj));
}

NumaGenFullCollector::NumaGenFullCollector(NumaGenWorkers* workers)
  : _workers(workers),
    _is_marked(has_mark),
    _references(&_is_any, workers->max_workers(), workers->max_workers(), false /* concurrent_discovery */,
                &_is_marked) {}

void NumaGenFullCollector::mark_from_roots(NumaGenTracers* markers) {
  GCTraceTime(Info, gc, phases) time("Mark", &_timer);
  const uint count = _workers->active_workers();
  StrongRootsScope roots_scope(count);
  OopStorageSetStrongParState<false /* concurrent */, false /* is_const */> storages;
  TaskTerminator terminator(count, _workers->queues());

  _workers->run("NumaGen Mark", [&](uint worker_id) {
    ResourceMark rm;
    NumaGenTracer* const marker = markers->at(worker_id);
    OopClosure* const roots = marker->keep_alive();
    CLDToOopClosure class_loaders(roots, ClassLoaderData::_claim_stw_fullgc_mark);
    MarkingNMethodClosure running_code(roots, !NMethodToOopClosure::FixRelocations, true /* keepalive_nmethods */);
    marker->attach();

    ClassLoaderDataGraph::always_strong_cld_do(&class_loaders);
    Threads::possibly_parallel_oops_do(count > 1, roots, &running_code);
    storages.oops_do(roots);
    marker->complete(&terminator);
    marker->log_work("marked");
  });
}

void NumaGenFullCollector::mark(bool clear_soft_references) {
  NumaGenTracers markers(_workers);
  for (uint id = 0; id < _workers->active_workers(); id++) {
    markers.add(new NumaGenMarker(_workers, id, &_references));
  }
  _references.start_discovery(clear_soft_references);
  mark_from_roots(&markers);
  markers.process_references(&_references, &_is_marked, &_timer, &_events);

  GCTraceTime(Info, gc, phases) time("Process Weak Roots", &_timer);
  WeakProcessor::weak_oops_do(_workers, &_is_marked, &do_nothing_cl, 1);
}

void NumaGenFullCollector::unload_classes() {
  GCTraceTime(Info, gc, phases) time("Unload Classes", &_timer);
  ClassUnloadingContext context(1 /* num_nmethod_unlink_workers */, false /* unregister_nmethods_during_purge */,
                                false /* lock_nmethod_free_separately */);
  bool has_unloaded = false;
  {
    CodeCache::UnlinkingScope unlinking(&_is_marked);
    has_unloaded = SystemDictionary::do_unloading(&_timer);
    CodeCache::do_unloading(has_unloaded);
  }
  context.purge_nmethods();
  ScavengableNMethods::prune_unlinked_nmethods();
  context.free_nmethods();
  Klass::clean_weak_klass_links(has_unloaded);

  // Compaction follows the marks, so it will not read a dead object's class.
  ClassLoaderDataGraph::purge(true /* at_safepoint */);
}

void NumaGenFullCollector::collect(bool clear_soft_references, NumaGenCompactor::Scope scope) {
  CodeCache::on_gc_marking_cycle_start();
  mark(clear_soft_references);
  unload_classes();
  _events.report_object_count_after_gc(&_is_marked, _workers);

  NumaGenCompactor(_workers, &_timer).run(scope);

  ClassLoaderDataGraph::clear_claimed_marks();
  ScavengableNMethods::prune_nmethods_not_into_young();
  CodeCache::on_gc_marking_cycle_finish();
  CodeCache::arm_all_nmethods();
  MetaspaceGC::compute_new_size();
}
