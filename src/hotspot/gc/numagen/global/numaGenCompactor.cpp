// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderDataGraph.hpp"
#include "code/codeCache.hpp"
#include "compiler/oopMap.hpp"
#include "gc/numagen/global/numaGenAdjustClosure.inline.hpp"
#include "gc/numagen/global/numaGenCompactor.hpp"
#include "gc/numagen/global/numaGenMarkedObjects.inline.hpp"
#include "gc/numagen/global/numaGenWorkers.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/oopStorageSetParState.inline.hpp"
#include "gc/shared/strongRootsScope.hpp"
#include "gc/shared/weakProcessor.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "memory/resourceArea.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/threads.hpp"

// Each compaction ends in a partly filled chunk, so a small heap gets few.
static const size_t MinChunksPerCompaction = 16;

NumaGenCompactor::~NumaGenCompactor() {
  for (NumaGenCompaction* compaction : _compactions) {
    delete compaction;
  }
}

NumaGenCompaction* NumaGenCompactor::add_compaction(uint node) {
  NumaGenCompaction* const compaction = new NumaGenCompaction();
  _compactions.append(compaction);
  _work.add(node, compaction);
  return compaction;
}

void NumaGenCompactor::free_dead_large_objects() {
  NumaGenChunks::for_each([](NumaGenChunk* chunk) {
    if (chunk->is_large() && !NumaGenTables::marks().is_set(chunk->bottom())) {
      NumaGenChunks::release(chunk);
    }
  });
}

// Each live array stays in place, and keeps all chunks that it lies in.
void NumaGenCompactor::sweep_packed_chunks() {
  NumaGenMarkedObjects arrays;
  NumaGenChunks::for_each([&](NumaGenChunk* chunk) {
    if (!chunk->is_packed()) {
      return;
    }
    arrays.starts_do(chunk, [](HeapWord* array) {
      *NumaGenTables::destinations().entry(array) = array;
      return cast_to_oop(array)->size();
    });
    if (arrays.reach_into(chunk)) {
      _unmoved_packed.append(chunk);
    } else {
      NumaGenChunks::release(chunk);
    }
  });
}

// Afterwards the marks have no hole, so the chunk's objects have nowhere to slide.
static void fill_holes(const NumaGenChunk* chunk) {
  HeapWord* hole = chunk->bottom();
  NumaGenMarkedObjects().starts_do(chunk, [&](HeapWord* live) {
    if (live > hole) {
      CollectedHeap::fill_with_object(hole, live);
      NumaGenTables::marks().set(hole, pointer_delta(live, hole));
    }
    const size_t words = cast_to_oop(live)->size();
    hole = live + words;
    return words;
  });
}

void NumaGenCompactor::keep_in_place(NumaGenChunk* chunk) {
  if (chunk->is_large()) {
    *NumaGenTables::destinations().entry(chunk->bottom()) = chunk->bottom();
    _unmoved.append(chunk);
  } else {
    fill_holes(chunk);
    add_compaction(chunk->node())->add(NumaGenChunks::index_of(chunk->bottom()));
  }
}

// Dealing out each node's chunks in turn balances the work, and moves objects
// towards low addresses, so that high granules can be given back.
void NumaGenCompactor::divide_by_node() {
  const NumaGenChunkPools* const pools = NumaGenChunks::pools();
  const uint per_node = checked_cast<uint>(clamp<size_t>(
      NumaGenChunks::used() / NumaGenNuma::node_count() / MinChunksPerCompaction, 1, _workers->active_workers()));
  GrowableArrayCHeap<uint, mtGC> dealt;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    dealt.append(0);
    for (uint i = 0; i < per_node; i++) {
      add_compaction(node);
    }
  }

  for (size_t index = 0; index < pools->limit(); index++) {
    const NumaGenChunkKind kind = NumaGenChunks::kind_at(index);
    const uint node = pools->home(index);
    if (node == NumaGenChunkPools::NoNode || kind == NumaGenChunkKind::LargeTail) {
      continue;
    }
    NumaGenChunk* const chunk = NumaGenChunks::at(index);
    const bool is_free = kind == NumaGenChunkKind::Free;
    if (!is_free && chunk->is_packed()) {
      continue;
    }
    if (!is_free && (chunk->is_large() || chunk->is_pinned())) {
      keep_in_place(chunk);
    } else {
      _compactions.at(checked_cast<int>(node * per_node + dealt.at(checked_cast<int>(node))++ % per_node))->add(index);
    }
  }
}

void NumaGenCompactor::take_whole_heap() {
  NumaGenChunkPools* const pools = NumaGenChunks::pools();
  NumaGenChunks::settle_below(pools->limit());

  // Packed arrays overlap each other's chunks, so one that is pinned holds them all.
  bool has_pinned_packed = false;
  NumaGenChunks::for_each([&](const NumaGenChunk* chunk) {
    has_pinned_packed = has_pinned_packed || (chunk->is_packed() && chunk->is_pinned());
  });
  if (has_pinned_packed) {
    sweep_packed_chunks();
  }

  NumaGenCompaction* const compaction = add_compaction(0);
  for (size_t index = 0; index < pools->limit(); index++) {
    NumaGenChunk* const chunk = NumaGenChunks::at(index);
    const bool is_in_use = NumaGenChunks::kind_at(index) > NumaGenChunkKind::LargeTail;
    if (pools->home(index) == NumaGenChunkPools::NoNode || (is_in_use && has_pinned_packed && chunk->is_packed())) {
      continue;
    }
    if (is_in_use && chunk->is_pinned()) {
      keep_in_place(chunk);
      index += chunk->span() - 1;
    } else {
      compaction->add(index);
    }
  }
}

void NumaGenCompactor::plan() {
  GCTraceTime(Info, gc, phases) time("Plan Compaction", _timer);
  _workers->run("NumaGen Plan", [&](uint worker_id) {
    _work.claim_all(NumaGenNuma::current_node(), [](NumaGenCompaction* compaction) { compaction->plan(); });
  });
  _work.reset_claims();
}

void NumaGenCompactor::adjust_roots() {
  GCTraceTime(Info, gc, phases) time("Adjust Roots", _timer);
  const uint count = _workers->active_workers();
  StrongRootsScope roots_scope(count);
  OopStorageSetStrongParState<false /* concurrent */, false /* is_const */> storages;
  WeakProcessor::Task weak_storages(count);

  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::clear();)
  _workers->run("NumaGen Adjust", [&](uint worker_id) {
    ResourceMark rm;
    NumaGenAdjustClosure adjust;
    if (worker_id == 0) {
      NMethodToOopClosure code(&adjust, NMethodToOopClosure::FixRelocations);
      CodeCache::nmethods_do(&code);
    }
    CLDToOopClosure class_loaders(&adjust, ClassLoaderData::_claim_stw_fullgc_adjust);
    ClassLoaderDataGraph::cld_do(&class_loaders);
    Threads::possibly_parallel_oops_do(count > 1, &adjust, nullptr);
    storages.oops_do(&adjust);
    AlwaysTrueClosure all_alive;
    weak_storages.work(worker_id, &all_alive, &adjust);
  });
  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::update_pointers();)
}

void NumaGenCompactor::compact() {
  GCTraceTime(Info, gc, phases) time("Compact", _timer);
  struct Slice {
    oopDesc* obj;
    MemRegion range;
  };
  NumaGenNodeWork<Slice> unmoved;
  for (const NumaGenChunk* chunk : _unmoved) {
    const oop obj = cast_to_oop(chunk->bottom());
    for (HeapWord* start = chunk->bottom(); start < chunk->top() && !obj->is_typeArray(); start += NumaGenChunkWords) {
      unmoved.add(chunk->node(), {obj, MemRegion(start, NumaGenChunkWords)});
    }
  }

  _workers->run("NumaGen Compact", [&](uint worker_id) {
    const uint node = NumaGenNuma::current_node();
    size_t words = 0;
    _work.claim_all(node, [&](NumaGenCompaction* compaction) { words += compaction->compact(); });
    NumaGenAdjustClosure adjust;
    unmoved.claim_all(node, [&](const Slice& slice) { slice.obj->oop_iterate(&adjust, slice.range); });
    log_debug(gc, task)("Worker %u (node %d) compacted %zu bytes", worker_id, NumaGenNuma::topology().id_of(node),
                        words * HeapWordSize);
  });
}

void NumaGenCompactor::finish() {
  GCTraceTime(Info, gc, phases) time("Rebuild Chunks", _timer);
  for (NumaGenCompaction* compaction : _compactions) {
    compaction->finish();
  }
  for (NumaGenChunk* chunk : _unmoved) {
    const size_t words = chunk->used().word_size();
    NumaGenTables::marks().clear_cards(MemRegion(chunk->bottom(), NumaGenChunkWords));
    NumaGenChunks::release(chunk);
    NumaGenChunks::take_old_at(NumaGenChunks::index_of(chunk->bottom()), words);
  }
  for (const NumaGenChunk* chunk : _unmoved_packed) {
    NumaGenTables::marks().clear_cards(chunk->range());
  }
}

void NumaGenCompactor::run(Scope scope) {
  free_dead_large_objects();
  if (scope == Scope::EachNode) {
    sweep_packed_chunks();
    divide_by_node();
  } else {
    take_whole_heap();
  }
  plan();
  adjust_roots();
  compact();
  finish();
}
