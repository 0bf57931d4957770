// SPDX-License-Identifier: GPL-2.0-only

#include "compiler/oopMap.hpp"
#include "gc/numagen/full/numaGenAdjustClosure.inline.hpp"
#include "gc/numagen/full/numaGenCompactor.hpp"
#include "gc/numagen/full/numaGenMarkedObjects.inline.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "gc/numagen/tracing/numaGenPrivacyProof.hpp"
#include "gc/numagen/tracing/numaGenWorkers.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/copy.hpp"
#include "utilities/powerOfTwo.hpp"

// A compaction gets this many adjacent chunks at a time, so that objects can lie across their ends.
static const size_t StripeChunks = 16;

// Each part of the whole heap ends in a partly filled chunk. With so many live ones, that wastes under half a percent.
static const size_t MinChunksPerPart = 256;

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

// Afterwards the marks have no hole, so the objects have nowhere to slide.
static void fill_holes(size_t first, size_t count) {
  NumaGenMarkedObjects objects;
  HeapWord* hole = NumaGenChunks::bottom_of(first);
  for (size_t index = first; index < first + count; index++) {
    objects.starts_do(NumaGenChunks::at(index)->range(), [&](HeapWord* live) {
      if (live > hole) {
        CollectedHeap::fill_with_objects(hole, pointer_delta(live, hole));
        NumaGenTables::marks().set(hole, pointer_delta(live, hole));
      }
      const size_t words = cast_to_oop(live)->size();
      hole = live + words;
      return words;
    });
  }
}

void NumaGenCompactor::keep_in_place(size_t first, size_t count) {
  NumaGenChunk* const chunk = NumaGenChunks::at(first);
  if (chunk->is_large()) {
    *NumaGenTables::destinations().entry(chunk->bottom()) = chunk->bottom();
    _unmoved.add(chunk->node(), chunk);
    const oop obj = cast_to_oop(chunk->bottom());
    for (HeapWord* start = chunk->bottom(); start < chunk->top() && !obj->is_typeArray(); start += NumaGenChunkWords) {
      _unmoved_slices.add(chunk->node(), {obj, MemRegion(start, NumaGenChunkWords)});
    }
  } else {
    fill_holes(first, count);
    add_compaction(chunk->node())->add(first, count);
  }
}

bool NumaGenCompactor::should_stay(size_t first, size_t count, Scope scope) {
  if (NumaGenChunks::kind_at(first) == NumaGenChunkKind::Free) {
    return false;
  }
  for (size_t index = first; index < first + count; index++) {
    if (NumaGenChunks::at(index)->is_pinned()) {
      return true;
    }
  }
  const NumaGenChunk* const chunk = NumaGenChunks::at(first);
  return scope == Scope::EachNode && chunk->is_large() && !chunk->is_wasteful();
}

// Calls function(size_t first, size_t count) for each of the smallest runs of chunks that can be compacted apart.
template <typename Function>
void NumaGenCompactor::movable_runs_do(Scope scope, Function function) {
  const NumaGenChunkPools* const pools = NumaGenChunks::pools();
  size_t count = 0;
  for (size_t first = 0; first < pools->limit(); first += count) {
    for (count = 1; NumaGenMarkedObjects::tie_to_previous(first + count);) {
      count++;
    }
    if (should_stay(first, count, scope)) {
      keep_in_place(first, count);
    } else if (pools->home(first) != NumaGenChunkPools::NoNode) {
      function(first, count);
    }
  }
}

// Dealing out each node's stripes in turn balances the work, and moves objects towards low addresses, so that
// high granules can be given back. Each compaction ends in a partly filled stripe, so little live data gets few.
void NumaGenCompactor::divide_by_node(size_t live_words) {
  const uint per_node = checked_cast<uint>(clamp<size_t>(
      live_words / NumaGenChunkWords / NumaGenNuma::node_count() / StripeChunks, 1, _workers->active_workers()));
  GrowableArrayCHeap<size_t, mtGC> dealt_by_node;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    dealt_by_node.append(0);
    for (uint i = 0; i < per_node; i++) {
      add_compaction(node);
    }
  }
  movable_runs_do(Scope::EachNode, [&](size_t first, size_t count) {
    const size_t node = NumaGenChunks::pools()->home(first);
    size_t& dealt = dealt_by_node.at(checked_cast<int>(node));
    _compactions.at(checked_cast<int>(node * per_node + dealt / StripeChunks % per_node))->add(first, count);
    dealt += count;
  });
}

void NumaGenCompactor::divide_whole_heap(size_t live_words) {
  const NumaGenChunkPools* const pools = NumaGenChunks::pools();
  NumaGenChunks::settle_below(pools->limit());
  const size_t parts = clamp<size_t>(live_words / NumaGenChunkWords / MinChunksPerPart, 1, _workers->active_workers());
  movable_runs_do(Scope::WholeHeap, [&](size_t first, size_t count) {
    if (first * parts >= pools->limit() * _parts.length()) {
      _parts.append(add_compaction(pools->home(first)));
    }
    _parts.last()->add(first, count);
  });
}

// Calls function(NumaGenCompaction*) for each, in parallel.
template <typename Function>
void NumaGenCompactor::compactions_do(const char* name, Function function) {
  _workers->run(name, [&](uint worker_id) { _work.claim_all(NumaGenNuma::current_node(), function); });
  _work.reset_claims();
}

void NumaGenCompactor::plan() {
  GCTraceTime(Info, gc, phases) time("Plan Compaction", _timer);
  if (_parts.length() > 1) {
    compactions_do("NumaGen Plan Parts", [](NumaGenCompaction* compaction) { compaction->plan(); });
    for (NumaGenCompaction* part : _parts) {
      part->join(&_gathering);
    }
  }
  _words_by_chunk.at_grow(checked_cast<int>(NumaGenChunks::pools()->limit()), 0);
  compactions_do("NumaGen Plan", [&](NumaGenCompaction* compaction) {
    compaction->plan();
    compaction->claim_chunks(&_words_by_chunk);
  });
}

void NumaGenCompactor::adjust_roots() {
  GCTraceTime(Info, gc, phases) time("Adjust Roots", _timer);
  NumaGenRoots roots(NumaGenRootSet::All, _workers->active_workers());
  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::clear();)
  _workers->run("NumaGen Adjust", [&](uint worker_id) {
    NumaGenAdjustClosure adjust;
    CLDToOopClosure class_loaders(&adjust, ClassLoaderData::_claim_stw_fullgc_adjust);
    NMethodToOopClosure code(&adjust, NMethodToOopClosure::FixRelocations);
    roots.vm_roots_do(&adjust, &class_loaders, &code);
    roots.threads_do([&](Thread* thread) { thread->oops_do(&adjust, nullptr); });
  });
  COMPILER2_OR_JVMCI_PRESENT(DerivedPointerTable::update_pointers();)
}

void NumaGenCompactor::compact() {
  GCTraceTime(Info, gc, phases) time("Compact", _timer);
  log_debug(gc, task)("Compacting in %d parts", _compactions.length());
  _workers->run("NumaGen Compact", [&](uint worker_id) {
    const uint node = NumaGenNuma::current_node();
    size_t words = 0;
    _work.claim_all(node, [&](NumaGenCompaction* compaction) { words += compaction->compact(); });
    NumaGenAdjustClosure adjust;
    _unmoved_slices.claim_all(node, [&](const Slice& slice) { slice.obj->oop_iterate(&adjust, slice.range); });
    log_debug(gc, task)("Worker %u (node %d) compacted %zu bytes", worker_id, NumaGenNuma::topology().id_of(node),
                        words * HeapWordSize);
  });
  _work.reset_claims();
}

// Each worker moves the same pages of every chunk. So none waits for another, however short the distances are.
void NumaGenCompactor::gather() {
  if (_gathering.moves().is_empty()) {
    return;
  }
  GCTraceTime(Info, gc, phases) time("Gather Chunks", _timer);
  const size_t slices =
      MIN2<size_t>(round_down_power_of_2(_workers->active_workers()), NumaGenChunkBytes / os::vm_page_size());
  const size_t words = NumaGenChunkWords / slices;
  _workers->for_each("NumaGen Gather", slices, slices, [&](uint worker_id, size_t slice) {
    for (const NumaGenGathering::Move& move : _gathering.moves()) {
      Copy::aligned_disjoint_words(NumaGenChunks::bottom_of(move.from) + slice * words,
                                   NumaGenChunks::bottom_of(move.to) + slice * words, words);
    }
  });
}

void NumaGenCompactor::finish(NumaGenCensus* census) {
  GCTraceTime(Info, gc, phases) time("Rebuild Chunks", _timer);
  *census = NumaGenCensus();
  _workers->run("NumaGen Rebuild", [&](uint worker_id) {
    const uint node = NumaGenNuma::current_node();
    NumaGenCensus part;
    _work.claim_all(node, [&](NumaGenCompaction* compaction) { compaction->rebuild_chunks(_words_by_chunk, &part); });
    _unmoved.claim_all(node, [&](NumaGenChunk* chunk) {
      NumaGenTables::marks().clear_cards(MemRegion(chunk->bottom(), NumaGenChunkWords));
      NumaGenChunks::make_old(NumaGenChunks::index_of(chunk->bottom()), chunk->used().word_size());
      part.count_old(chunk);
      NumaGenChunks::open_to_scans(chunk);
    });
    census->add(part);
  });
  _work.reset_claims();
  compactions_do("NumaGen Crossings", [](NumaGenCompaction* compaction) { compaction->record_crossings(); });
}

void NumaGenCompactor::run(Scope scope, size_t live_words, NumaGenPrivacyProof* proof, NumaGenCensus* census) {
  free_dead_large_objects();
  if (scope == Scope::EachNode) {
    divide_by_node(live_words);
  } else {
    divide_whole_heap(live_words);
  }
  plan();
  adjust_roots();
  NumaGenAdjustClosure adjust;
  proof->holders_do(&adjust);
  compact();
  gather();
  finish(census);
}
