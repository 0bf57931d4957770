// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "code/codeCache.hpp"
#include "compiler/compileBroker.hpp"
#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenClassLoaders.inline.hpp"
#include "gc/numagen/inspection/numaGenVerifier.hpp"
#include "gc/numagen/marking/numaGenOldMarker.inline.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/memory/numaGenBirths.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/old/numaGenOldCollector.hpp"
#include "gc/numagen/old/numaGenOldSweep.hpp"
#include "gc/numagen/old/numaGenScrubber.hpp"
#include "gc/numagen/policy/numaGenCodePolicy.hpp"
#include "gc/numagen/pretenuring/numaGenSiteSamples.hpp"
#include "gc/numagen/remset/numaGenRememberedSetSorter.hpp"
#include "gc/numagen/tracing/numaGenUnloading.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/shared/weakProcessor.inline.hpp"
#include "memory/metaspaceUtils.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/population_count.hpp"

static const size_t ScrubbedChunksPerClaim = 4;
static const size_t ChunksPerClaim = 64;

NumaGenOldCollector::NumaGenOldCollector(NumaGenWorkers* workers, NumaGenYoungCollector* young, NumaGenCensus* census)
  : _workers(workers), _young(young), _census(census), _references(workers->max_workers()) {
  NumaGenShading::initialize(&_grey);
}

void NumaGenOldCollector::start_marking(bool clears_soft_references) {
  assert(phase() == Phase::Idle || phase() == Phase::Evacuating, "the marks are in use");
  end_evacuation();
  set_phase(Phase::Starting);
  Atomic::inc(&NumaGenCycle::_markings);
  _unmoved_since = _marking_start;
  _marking_start = NumaGenBirths::now();
  _references.start(clears_soft_references);
  _code.start(NumaGenOldMarks::is_dead);
  CodeCache::on_gc_marking_cycle_start();
  CodeCache::arm_all_nmethods();
}

NumaGenYoungCollector::Marking NumaGenOldCollector::marking() {
  using Marking = NumaGenYoungCollector::Marking;
  return NumaGenCycle::is_marking() ? Marking{&_grey, &_references} : Marking{};
}

void NumaGenOldCollector::after_young_collection() {
  if (phase() == Phase::Evacuating && _collection_set.is_empty()) {
    end_evacuation();
  } else if (phase() == Phase::Evacuating && sorted_groups() == 0) {
    NumaGenRememberedSets::open_next_band();
    set_phase(Phase::Sorting);
  }
  if (!NumaGenCycle::is_marking()) {
    return;
  }
  // The first pause may have claimed a class loader, and then tenured its handles' objects unmarked.
  if (phase() == Phase::Starting) {
    ClassLoaderDataGraph::clear_claimed_marks();
    set_phase(Phase::Marking);
  }
  _references.follow_soft_policy();
  NumaGenOldMarker marker(&_grey, &_references);
  CLDToOopClosure shade(marker.closure(), ClassLoaderData::_claim_strong);
  if (ClassUnloadingWithConcurrentMark) {
    ClassLoaderDataGraph::always_strong_cld_do(&shade);
  } else {
    ClassLoaderDataGraph::cld_do(&shade);
  }
}

// The next pause would find the same. But a structure that only such an object holds may be all the old data.
void NumaGenOldCollector::shade_referents_of(const GrowableArrayView<oopDesc*>& objects) {
  NumaGenOldMarker marker(&_grey, &_references);
  for (oopDesc* obj : objects) {
    obj->oop_iterate(marker.closure());
  }
}

// A team that has no threads leaves the step to the caller.
template <typename Function>
void NumaGenOldCollector::step(NumaGenTeam* team, const char* name, Function function) {
  team->share(name, team->active_workers(), [&](uint worker_id) {
    const jlong start = os::current_thread_cpu_time();
    function();
    Atomic::add(&_cpu_nanos, os::current_thread_cpu_time() - start);
  });
}

bool NumaGenOldCollector::mark(NumaGenTeam* team, const NumaGenDeadline& deadline) {
  assert(phase() == Phase::Marking, "wrong phase");
  _grey.expect_markers(MAX2(1U, team->active_workers()));
  step(team, "NumaGen Mark Old", [&]() { NumaGenOldMarker(&_grey, &_references).complete(deadline); });
  _grey.expect_markers(0);
  return _grey.is_empty();
}

bool NumaGenOldCollector::preclean(NumaGenTeam* team, const NumaGenDeadline& deadline) {
  return _references.preclean(team, deadline) && _code.advance(deadline);
}

// Only unloading restarts the compilers, and below that threshold HotSpot asks for one marking after another.
static bool lacks_room_for_code() {
  return !CompileBroker::should_compile_new_jobs() ||
         CodeCache::unallocated_capacity() * 100 <= CodeCache::max_capacity() * StartAggressiveSweepingAt;
}

// Marks are never cleared during a marking, so only the code that the sieve has caught can have a dead constant.
bool NumaGenOldCollector::must_unload_code() const {
  const auto has_dead_constant = [](nmethod* nm) {
    return NumaGenCodeSieve::has_constant(nm, NumaGenOldMarks::is_dead);
  };
  return NumaGenCodePolicy::must_unload({_code.is_complete(), _code.caught().find_if(has_dead_constant) >= 0,
                                         lacks_room_for_code(), _code.cold_bytes(), _code.bytes()});
}

void NumaGenOldCollector::sweep(NumaGenCollectionSet::Terms terms, GCTimer* timer) {
  GCTraceTime(Info, gc, phases) time("Free Old Chunks", timer);
  _young->forget_old_chunks();
  NumaGenOldSweep sweep(terms.takes_all, _marking_start);
  sweep.run(_workers);
  _live_by_age = sweep.live();
  terms.freed = _census->old_chunks - sweep.census().old_chunks;
  terms.shortfall -= MIN2(terms.shortfall, terms.freed);
  terms.garbage = sweep.census().old_chunks - sweep.census().old;
  terms.marking_seconds = static_cast<double>(_cpu_nanos) / NANOSECS_PER_SEC;
  _cpu_nanos = 0;
  _census->old = sweep.census().old;
  _census->old_chunks = sweep.census().old_chunks;

  _collection_set.choose(sweep.candidates(), terms);
  for (uint group = 0; group < _collection_set.count(); group++) {
    _collection_set.runs_do(group, [&](const NumaGenCollectionSet::Run& run) {
      run.chunks_do([&](size_t index) { NumaGenRememberedSets::join_group(index, group); });
    });
  }
  if (!_collection_set.is_empty()) {
    NumaGenRememberedSets::begin(_collection_set.count(), terms.sets);
    _code.start(NumaGenRememberedSets::is_in_group);
  }
  log_debug(gc, ergo)(
      "Groups: %u, with %zuK live and %zuK of garbage. Marking took %.3fms and freed %zuK, leaving %zuK live in %zuK. "
      "Copying takes %.3fns for each byte, and the shortfall is %zuK. %.2f of garbage can be reused, %.2f for a free "
      "byte",
      _collection_set.count(), _collection_set.waiting().live / K, _collection_set.waiting().garbage / K,
      terms.marking_seconds * MILLIUNITS, terms.freed / K, _census->old / K, _census->old_chunks / K,
      terms.seconds_per_work_byte * NANOSECS_PER_SEC, MIN2(terms.shortfall, MaxHeapSize) / K, terms.reuse.yield,
      terms.reuse.per_free_byte);
}

void NumaGenOldCollector::finish_marking(const NumaGenCollectionSet::Terms& terms, GCTimer* timer) {
  assert(phase() == Phase::Marking && _grey.is_empty(), "too early");
  NumaGenObjectTest is_alive(NumaGenOldMarks::is_alive);
  _references.process(_workers, &_grey, timer);
  {
    GCTraceTime(Info, gc, phases) time("Process Old Weak Roots", timer);
    WeakProcessor::weak_oops_do(_workers, &is_alive, &do_nothing_cl, 1 /* indent */);
  }
  const bool unloads_code = must_unload_code();
  _code.stop();
  NumaGenUnloading::run(_workers, &is_alive, timer, unloads_code);
  ClassLoaderDataGraph::clear_claimed_marks();
  CodeCache::on_gc_marking_cycle_finish();
  CodeCache::arm_all_nmethods();
  MetaspaceGC::compute_new_size();
  if (NumaGenVerify || VerifyDuringGC) {
    NumaGenVerifier::verify_old_marks();
  }
  NumaGenSiteSamples::judge_tenured();
  sweep(terms, timer);
  set_phase(Phase::Scrubbing);
}

bool NumaGenOldCollector::scrub(NumaGenTeam* team, const NumaGenDeadline& deadline) {
  assert(phase() == Phase::Scrubbing, "wrong phase");
  NumaGenChunkClaimer unscrubbed(ScrubbedChunksPerClaim);
  step(team, "NumaGen Scrub", [&]() { NumaGenScrubber::scrub_all(&unscrubbed, deadline); });
  const size_t limit = NumaGenChunks::pools()->limit();
  if (NumaGenOldMarks::next_unscrubbed(0, limit) < limit || !(_collection_set.is_empty() || _code.advance(deadline))) {
    return false;
  }
  set_phase(_collection_set.is_empty() ? Phase::Idle : Phase::Evacuating);
  return true;
}

bool NumaGenOldCollector::sort(NumaGenTeam* team, const NumaGenDeadline& deadline) {
  assert(phase() == Phase::Sorting, "wrong phase");
  NumaGenChunkClaimer unsorted(ChunksPerClaim);
  team->share("NumaGen Sort Remembered Sets", team->active_workers(),
              [&](uint worker_id) { NumaGenRememberedSetSorter::sort_all(&unsorted, deadline); });
  if (!NumaGenRememberedSetSorter::is_done()) {
    return false;
  }
  set_phase(Phase::Evacuating);
  return true;
}

uint NumaGenOldCollector::sorted_groups() const {
  return phase() == Phase::Evacuating ? NumaGenRememberedSets::bands().open_end() - _collection_set.next() : 0;
}

// The estimate for a band that is being sorted is better than the count so far.
void NumaGenOldCollector::count_remembered() {
  const uint first = phase() == Phase::Sorting ? NumaGenRememberedSets::bands().open_end() : _collection_set.next();
  for (uint group = first; group < _collection_set.count(); group++) {
    _collection_set.set_card_bytes(group, NumaGenRememberedSets::card_count(group) * NumaGenCardBytes,
                                   group < NumaGenRememberedSets::bands().open_end());
  }
}

void NumaGenOldCollector::condemn(const NumaGenCollectionSet::Run& run, bool stays) {
  const bool is_large = NumaGenChunks::at(run.first)->is_large();
  run.chunks_do([&](size_t index) {
    stays = stays || NumaGenChunks::at(index)->is_pinned();
    NumaGenRememberedSets::leave_group(index);
  });
  if (stays) {
    // It is in no remembered set of its own group or later ones. No pause reads the cards of a large array of
    // primitives.
    const NumaGenChunk* const first = NumaGenChunks::at(run.first);
    if (!is_large || first->scanned_words() != 0) {
      NumaGenTables::cards().dirty(first->bottom(), (is_large ? first : first + run.count - 1)->top());
    }
    return;
  }

  if (is_large) {
    NumaGenChunks::condemn_old(run.first);
  } else {
    run.chunks_do(NumaGenChunks::condemn_old);
  }
  _census->old -= run.live;
  _census->old_chunks -= run.bytes();
}

// Empties these remembered sets, and calls function(HeapWord* card) for each card that was in them.
template <typename Function>
void NumaGenOldCollector::take_remembered(NumaGenRememberedSets::Mask sets, Function function) {
  NumaGenChunkClaimer chunks(ChunksPerClaim);
  _workers->run("NumaGen Merge Remembered Sets", [&](uint worker_id) {
    chunks.claim_all(
        NumaGenNuma::current_node(),
        [&](size_t from, size_t limit) { return NumaGenRememberedSets::next_with_cards(sets, from, limit); },
        [&](size_t index) { NumaGenRememberedSets::take_cards(sets, index, function); });
  });
}

// The young collection takes the flag off the class loaders that refer to no group.
void NumaGenOldCollector::remember_roots() {
  assert(_code.is_complete(), "the scrubbing includes that");
  NumaGenRememberedSets::begin_roots();
  numagen_class_loaders_do([](ClassLoaderData* cld) { cld->record_modified_oops(); });
  for (nmethod* const nm : _code.caught()) {
    ScavengableNMethods::register_nmethod(nm);
  }
  _code.stop();
}

void NumaGenOldCollector::condemn_groups(uint count, GCTimer* timer) {
  assert(count <= sorted_groups(), "too many groups");
  GCTraceTime(Info, gc, phases) time("Condemn Old Chunks", timer);
  if (!NumaGenRememberedSets::has_roots()) {
    remember_roots();
  }
  NumaGenRememberedSets::Mask sets = 0;
  NumaGenRememberedSets::Mask dropped_sets = 0;
  for (uint group = _collection_set.next(); group < _collection_set.next() + count; group++) {
    const bool stays = _collection_set.stays(group);
    (stays ? dropped_sets : sets) |= NumaGenRememberedSets::Mask(1) << NumaGenRememberedSets::bands().set_of(group);
    _collection_set.runs_do(group, [&](const NumaGenCollectionSet::Run& run) { condemn(run, stays); });
  }
  _collection_set.advance(count);
  if (dropped_sets != 0) {
    log_debug(gc, ergo)("Groups that stay, since too many cards refer to them: %u", population_count(dropped_sets));
    take_remembered(dropped_sets, [](HeapWord* card) {});
  }

  // This leaves the condemned chunks in no set, since they were only in those of earlier groups.
  take_remembered(sets, [](HeapWord* card) { NumaGenTables::cards().remember(card); });
  // The groups now count as young, so this checks that the cards cover every reference to them.
  if (NumaGenVerify || VerifyDuringGC) {
    NumaGenVerifier::verify_at_safepoint(false /* can_be_walked */);
  }
}

void NumaGenOldCollector::end_evacuation() {
  if (!_collection_set.is_empty()) {
    take_remembered(~NumaGenRememberedSets::Mask(0), [](HeapWord* card) {});
  }
  for (uint group = _collection_set.next(); group < _collection_set.count(); group++) {
    _collection_set.runs_do(
        group, [](const NumaGenCollectionSet::Run& run) { run.chunks_do(NumaGenRememberedSets::leave_group); });
  }
  _collection_set.clear();
  _code.stop();
  NumaGenRememberedSets::end();
  set_phase(Phase::Idle);
}

static size_t next_old_or_tail(size_t from, size_t limit) {
  while (from < limit && NumaGenChunks::kind_at(from) != NumaGenChunkKind::Old &&
         !NumaGenOldMarks::is_unscrubbed(from)) {
    from++;
  }
  return from;
}

// Unscrubbed chunks stay as they are: a full collection reads only what it has marked itself.
void NumaGenOldCollector::abandon() {
  if (NumaGenCycle::uses_marks()) {
    NumaGenChunkClaimer marked(ChunksPerClaim);
    _workers->run("NumaGen Clear Marks", [&](uint worker_id) {
      marked.claim_all(NumaGenNuma::current_node(), next_old_or_tail, NumaGenOldMarks::clear);
    });
    _references.abandon(_workers);
  }
  _grey.clear();
  _marking_start = NumaGenBirths::now();
  end_evacuation();
}
