// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderDataGraph.hpp"
#include "compiler/oopMap.hpp"
#include "gc/numagen/global/numaGenDeathWatch.hpp"
#include "gc/numagen/global/numaGenYoungCollector.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/oopStorageSetParState.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/shared/strongRootsScope.hpp"
#include "gc/shared/taskTerminator.hpp"
#include "gc/shared/weakProcessor.inline.hpp"
#include "gc/shared/workerUtils.hpp"
#include "memory/resourceArea.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/globals_extension.hpp"
#include "runtime/threads.hpp"

static bool is_survivor(oop obj) {
  return NumaGenChunks::kind_of(obj) == NumaGenChunkKind::Survivor;
}

static bool is_young(oop obj) {
  return !NumaGenChunks::is_old(obj);
}

static bool is_old_or_evacuated(oop obj) {
  return NumaGenChunks::kind_of(obj) != NumaGenChunkKind::Young || obj->is_forwarded();
}

static size_t old_chunks_index(uint worker_id) {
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
    _old_chunks(NEW_C_HEAP_ARRAY(NumaGenChunk*, old_chunks_index(workers->max_workers()), mtGC)),
    _tenuring(MIN2(InitialTenuringThreshold, MaxTenuringThreshold), FLAG_IS_DEFAULT(MaxTenuringThreshold)) {
  ScavengableNMethods::initialize(&_is_young);
  forget_old_chunks();
}

void NumaGenYoungCollector::forget_old_chunks() {
  for (size_t i = 0; i < old_chunks_index(_workers->max_workers()); i++) {
    _old_chunks[i] = nullptr;
  }
}

// Done before any copying, so that no part includes what this pause tenures.
void NumaGenYoungCollector::find_old_parts(NumaGenNodeWork<OldPart>* parts) {
  NumaGenChunks::for_each([&](const NumaGenChunk* chunk) {
    if (NumaGenChunks::kind_of(chunk) != NumaGenChunkKind::Old || NumaGenChunks::has_only_primitives(chunk)) {
      return;
    }
    for (HeapWord* start = chunk->bottom(); start < chunk->top(); start += NumaGenChunkWords) {
      parts->add(chunk->node(), {chunk, MemRegion(start, MIN2(start + NumaGenChunkWords, chunk->top()))});
    }
  });
}

// A class loader's flag of modified handles serves as its card.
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
    if (cld->has_modified_oops()) {
      _has_young = false;
      cld->oops_do(this, ClassLoaderData::_claim_none, true /* clear_modified_oops */);
      if (_has_young) {
        cld->record_modified_oops();
      }
    }
  }
};

void NumaGenYoungCollector::trace(NumaGenTracers* evacuators) {
  GCTraceTime(Info, gc, phases) time("Evacuate", &_timer);
  enum SerialRoots { ClassLoaders, Code, SerialRootCount };

  const uint count = _workers->active_workers();
  NumaGenNodeWork<OldPart> old_parts;
  find_old_parts(&old_parts);
  StrongRootsScope roots_scope(count);
  SubTasksDone serial_roots(SerialRootCount);
  OopStorageSetStrongParState<false /* concurrent */, false /* is_const */> storages;
  TaskTerminator terminator(count, _workers->queues());

  _workers->run("NumaGen Evacuate", [&](uint worker_id) {
    ResourceMark rm;
    NumaGenEvacuator* const evacuator = static_cast<NumaGenEvacuator*>(evacuators->at(worker_id));
    OopClosure* const roots = evacuator->root_closure();
    evacuator->attach();

    if (serial_roots.try_claim_task(ClassLoaders)) {
      NumaGenYoungClassLoaderClosure class_loaders(roots);
      ClassLoaderDataGraph::cld_do(&class_loaders);
    }
    if (serial_roots.try_claim_task(Code)) {
      NMethodToOopClosure code(roots, NMethodToOopClosure::FixRelocations);
      ScavengableNMethods::nmethods_do(&code);
    }
    serial_roots.all_tasks_claimed();
    Threads::possibly_parallel_oops_do(count > 1, roots, nullptr);
    storages.oops_do(roots);
    evacuator->drain();

    old_parts.claim_all(evacuator->node(),
                        [&](const OldPart& part) { evacuator->scan_dirty_cards(part.chunk, part.range); });
    evacuator->complete(&terminator);
  });
}

class NumaGenForwardClosure : public NumaGenFieldClosure<NumaGenForwardClosure> {
public:
  template <typename T>
  void visit(T* p) {
    const oop obj = RawAccess<IS_NOT_NULL>::oop_load(p);
    if (NumaGenChunks::kind_of(obj) == NumaGenChunkKind::Young) {
      RawAccess<IS_NOT_NULL>::oop_store(p, obj->forwardee());
    }
  }
};

void NumaGenYoungCollector::process_weak_roots() {
  GCTraceTime(Info, gc, phases) time("Process Weak Roots", &_timer);
  NumaGenForwardClosure forward;
  WeakProcessor::weak_oops_do(_workers, &_is_alive, &forward, 1);
}

void NumaGenYoungCollector::free_condemned_chunks() {
  NumaGenChunks::for_each([](NumaGenChunk* chunk) {
    const NumaGenChunkKind kind = NumaGenChunks::kind_of(chunk);
    assert(!numagen_is_local(kind), "not surrendered");
    if (kind == NumaGenChunkKind::Young && chunk->is_pinned()) {
      // It passes for a chunk of survivors, until a pause finds it unpinned.
      chunk->increment_age();
      chunk->close();
    } else if (kind == NumaGenChunkKind::Young) {
      NumaGenChunks::release(chunk);
    } else if (kind == NumaGenChunkKind::Survivor) {
      NumaGenChunks::relabel(chunk, NumaGenChunkKind::Young);
    }
  });
}

NumaGenYoungCollector::Result NumaGenYoungCollector::collect(size_t survivor_bytes, NumaGenEarlyTenuring early) {
  // Each worker opens a chunk on each node, however little survives.
  const uint count = _workers->active_workers();
  const size_t survivor_chunks = survivor_bytes / NumaGenChunkBytes + size_t(count) * NumaGenNuma::node_count();
  NumaGenEvacuationPlan plan = {&_references, _tenuring.threshold(), early, NumaGenDeathWatch::null_queue(),
                                checked_cast<ssize_t>(survivor_chunks)};
  NumaGenTracers evacuators(_workers);
  for (uint id = 0; id < count; id++) {
    evacuators.add(new NumaGenEvacuator(_workers, id, &plan, &_old_chunks[old_chunks_index(id)]));
  }

  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::clear();)
  _references.start_discovery(false /* always_clear */);
  trace(&evacuators);
  evacuators.process_references(&_references, &_is_alive, &_timer, &_events);
  process_weak_roots();
  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::update_pointers();)

  Result result = {true, 0, false};
  NumaGenTenuring::Pause survival = {};
  AgeTable ages(false /* global */);
  for (uint id = 0; id < count; id++) {
    NumaGenEvacuator* const evacuator = static_cast<NumaGenEvacuator*>(evacuators.at(id));
    result.is_complete = evacuator->finish() && result.is_complete;
    result.copied_bytes += evacuator->copied_bytes();
    result.has_young_watchers = result.has_young_watchers || evacuator->has_young_watchers();
    survival.aged_words += evacuator->aged_words();
    ages.merge(evacuator->ages());
  }
  if (result.is_complete) {
    free_condemned_chunks();
  }

  for (const size_t words : ages.sizes) {
    survival.young_words += words;
  }
  survival.age_that_fits = ages.compute_tenuring_threshold(survivor_bytes / HeapWordSize * TargetSurvivorRatio / 100);
  _tenuring.record(survival);
  ages.print_age_table();
  _events.report_tenuring_threshold(_tenuring.threshold());
  return result;
}
