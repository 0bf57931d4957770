// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/control/numaGenEarlyPauses.hpp"
#include "gc/numagen/control/numaGenPauses.hpp"
#include "gc/numagen/control/numaGenPretoucher.hpp"
#include "gc/numagen/control/numaGenSettings.hpp"
#include "gc/numagen/inspection/numaGenVerifier.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/pretenuring/numaGenFreeLists.hpp"
#include "gc/numagen/pretenuring/numaGenPretenuredChunks.hpp"
#include "gc/numagen/pretenuring/numaGenSiteSamples.hpp"
#include "gc/numagen/remset/numaGenOldStores.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/numagen/service/numaGenNames.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/numagen/tracing/numaGenPauseWork.hpp"
#include "gc/numagen/tracing/numaGenPrivacyProof.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/concurrentGCBreakpoints.hpp"
#include "gc/shared/gcId.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/gcVMOperations.hpp"
#include "gc/shared/isGCActiveMark.hpp"
#include "gc/shared/threadLocalAllocBuffer.hpp"
#include "memory/metaspaceCounters.hpp"
#include "memory/metaspaceUtils.hpp"
#include "memory/universe.hpp"
#include "runtime/threads.hpp"
#include "runtime/threadSMR.inline.hpp"

// A surrender takes a few microseconds.
static const size_t SurrendersPerWorker = 32;

NumaGenPauses::NumaGenPauses(const Parts& parts)
  : _heap(Universe::heap()),
    _parts(parts),
    _young(parts.workers),
    _full(parts.workers),
    _old(parts.workers, &_young, parts.census) {}

static size_t used_chunk_bytes() {
  return NumaGenChunks::used() * NumaGenChunkBytes;
}

static bool is_controlled_by_test() {
  ConditionalMutexLocker locker(ConcurrentGCBreakpoints::monitor(), !SafepointSynchronize::is_at_safepoint(),
                                Mutex::_no_safepoint_check_flag);
  return ConcurrentGCBreakpoints::is_controlled();
}

NumaGenDirector::Snapshot NumaGenPauses::snapshot() const {
  NumaGenDirector::Snapshot heap = {NumaGenCycle::phase(), _parts.board->pending(), &_old.collection_set()};
  heap.is_controlled_by_test = is_controlled_by_test();
  return heap;
}

NumaGenDirector::Snapshot NumaGenPauses::snapshot_in_pause() {
  _old.count_remembered();
  NumaGenDirector::Snapshot heap = snapshot();
  heap.sorted_groups = _old.sorted_groups();
  heap.used = used_chunk_bytes();
  heap.eden = NumaGenSharedChunks::eden_bytes();
  heap.pools = _parts.early_pauses->state();
  return heap;
}

void NumaGenPauses::verify(bool is_wanted, const char* when) {
  if (is_wanted && _heap->total_collections() >= VerifyGCStartAt) {
    Universe::verify(when);
  } else if (NumaGenVerify) {
    NumaGenVerifier::verify_at_safepoint();
  }
}

// The size of the old chunks that have dirty cards, as far as it matters.
static size_t flagged_bytes(size_t enough) {
  const NumaGenCardTable& cards = NumaGenTables::cards();
  const size_t limit = NumaGenChunks::pools()->limit();
  size_t bytes = 0;
  for (size_t index = cards.next_flagged(0, limit); index < limit && bytes < enough;
       index = cards.next_flagged(index + 1, limit)) {
    bytes += NumaGenChunkBytes;
  }
  return bytes;
}

void NumaGenPauses::activate_workers(const NumaGenPlan& plan) {
  const size_t used = used_chunk_bytes();
  const bool may_trace_all = plan.is_full() || plan.kind == NumaGenPlan::Kind::Remark;
  NumaGenWorkerCount::Pause pause = {};
  pause.traced =
      (may_trace_all ? _parts.census->old : _old.collection_set().sum(plan.groups).work) + _young_traced_bytes;
  pause.collected = plan.is_full() ? used : used - _parts.census->old_chunks;
  pause.collected += flagged_bytes(HeapSizePerGCThread * _parts.workers->max_workers());
  pause.threads = static_cast<size_t>(Threads::number_of_threads());
  pause.room = plan.is_full() ? SIZE_MAX : _heap->max_capacity() - used;
  _parts.workers->activate(pause);
}

void NumaGenPauses::surrender_local_heaps() {
  _heap->ensure_parsability(true /* retire_tlabs */);
  const ThreadsListHandle threads;
  const size_t count = threads.length();
  _copying_threads = 0;
  _parts.workers->for_each("NumaGen Surrender", count, count / SurrendersPerWorker, [&](uint worker_id, size_t index) {
    JavaThread* const thread = threads.thread_at(checked_cast<uint>(index));
    NumaGenThreadData* const data = NumaGenThreadData::of(thread);
    if (data->mutator() != nullptr) {
      data->mutator()->surrender_to_pause();
    }
    NumaGenShading::flush(thread);
    if (data->has_old_stores() && data->old_stores().copied_bytes != 0) {
      Atomic::inc(&_copying_threads, memory_order_relaxed);
    }
    data->forget_old_stores();
  });
}

void NumaGenPauses::count_pretenured(NumaGenDirector::Report* report) {
  NumaGenPretenuredChunks::settle();
  report->reuse = NumaGenFreeLists::take_usage();
  _parts.census->old += report->reuse.born;
  report->pause.pretenured = report->reuse.born + NumaGenPretenuredChunks::move_to(_parts.census);
  NumaGenStatistics::add_pretenured(report->pause.pretenured, report->reuse.born);
}

static NumaGenSurvey::Quota quota_of(JavaThread* thread) {
  const NumaGenMutator* const mutator = NumaGenThreadData::of(thread)->mutator();
  if (mutator == nullptr || !mutator->wants_to_regain()) {
    return {};
  }
  return {mutator->policy().max_regained_objects(), mutator->policy().max_regained_bytes() / HeapWordSize};
}

void NumaGenPauses::give_back(const NumaGenPrivacyProof& proof) {
  proof.results_do([&](JavaThread* thread, const NumaGenSurvey::Objects& holders) {
    if (NumaGenCycle::is_marking()) {
      _old.shade_referents_of(holders);
    }
    NumaGenMutator::of(thread)->regain(holders);
  });
}

void NumaGenPauses::start_next_eden() {
  const NumaGenHeapSizing& sizing = _parts.director->sizing();
  NumaGenEden::reset(sizing.eden_budget());
  NumaGenPretenuredChunks::start_eden(_parts.director->max_pretenured_bytes(),
                                      _parts.director->max_pretenured_in_chunks());
  NumaGenFreeLists::set_min_words(_parts.director->min_range_bytes() / HeapWordSize);
  NumaGenChunks::pools()->lay_out_zones();
  _parts.pretoucher->start_eden(sizing.expected_copies());
  NumaGenOldStores::set_max_copied_bytes(sizing.goal().card_work() /
                                         MAX2(_parts.workers->max_workers(), _copying_threads));

  const uint stopped_threads =
      MIN2(ThreadLocalAllocStats::allocating_threads_avg(), checked_cast<uint>(os::initial_active_processor_count()));
  NumaGenMutator::set_pause_price(sizing.seconds_per_eden_byte() * NANOSECS_PER_SEC * stopped_threads);
}

// The pools have to show what the young collection has left, although the next eden's budget is not yet known.
void NumaGenPauses::report_remark(NumaGenBeans::PauseScope* beans) {
  _parts.monitoring->record(*_parts.census);
  NumaGenEden::reset(NumaGenEden::budget().limit());
  beans->begin_remark();
}

void NumaGenPauses::start_marking(const NumaGenPlan& plan) {
  const bool was_requested = plan.marking_request != NumaGenRequest::None;
  _parts.board->label_marking(was_requested ? _parts.board->label_of(plan.marking_request) : _heap->gc_cause());
  _old.start_marking(plan.clears_soft_references);
  ConcurrentGCBreakpoints::notify_idle_to_active();
}

bool NumaGenPauses::scrub(NumaGenTeam* team, const NumaGenDeadline& deadline) {
  const bool is_done = _old.scrub(team, deadline);
  if (is_done) {
    _parts.director->record_scrubbed(os::elapsedTime());
  }
  return is_done;
}

static jlong nanos_of(double seconds) {
  return static_cast<jlong>(seconds * NANOSECS_PER_SEC);
}

// Returns whether it has finished a marking.
bool NumaGenPauses::work_for_markers(const NumaGenPlan& plan, jlong pause_start_nanos) {
  GCTimer* const timer = _young.timer();
  const NumaGenDeadline deadline(
      MAX2(pause_start_nanos + nanos_of(plan.helping_seconds), os::javaTimeNanos() + nanos_of(plan.remark_seconds)));

  bool has_finished = false;
  if (plan.kind == NumaGenPlan::Kind::Remark) {
    GCTraceTime(Info, gc, phases) time("Mark Old", timer);
    has_finished = _old.mark(_parts.workers, deadline);
  }
  if (has_finished) {
    _old.finish_marking(_parts.director->terms(_parts.census->old_chunks + _parts.census->young_large_chunks,
                                               _parts.workers->active_workers()),
                        timer);
  }

  if (plan.helping_seconds > 0 && NumaGenCycle::is_in(NumaGenPhase::Scrubbing)) {
    GCTraceTime(Info, gc, phases) time("Scrub", timer);
    scrub(_parts.workers, deadline);
  } else if (plan.helping_seconds > 0 && NumaGenCycle::is_in(NumaGenPhase::Sorting)) {
    GCTraceTime(Info, gc, phases) time("Sort Remembered Sets", timer);
    _old.sort(_parts.workers, deadline);
  }
  return has_finished;
}

void NumaGenPauses::collect_young(const NumaGenPlan& plan, NumaGenPrivacyProof* proof, NumaGenBeans::PauseScope* beans,
                                  NumaGenDirector::Report* report) {
  const jlong start_nanos = os::javaTimeNanos();
  NumaGenCensus* const census = _parts.census;
  const NumaGenHeapSizing::Evacuation evacuation = _old.collection_set().sum(plan.groups);
  const size_t distinct_card_bytes = NumaGenRememberedSets::distinct_cards() * NumaGenCardBytes;
  if (plan.ends_evacuation) {
    log_info(gc)("Evacuation abandoned: no room for the next group");
    _old.end_evacuation();
  }
  double merging_seconds = 0; // It grows with the groups' cards, as the tracing does.
  if (plan.kind == NumaGenPlan::Kind::Start) {
    start_marking(plan);
  } else if (plan.kind == NumaGenPlan::Kind::Mixed) {
    const double start = os::elapsedTime();
    _old.condemn_groups(plan.groups, _young.timer());
    merging_seconds = os::elapsedTime() - start;
  }

  const size_t old_before = census->old;
  const NumaGenYoungCollector::Result result = _young.collect(plan, _old.marking(), proof, census);
  NumaGenHeapSizing::Pause& record = report->pause;
  record.copied = result.copied_bytes - result.old_bytes;
  record.scanned = result.scanned_bytes - MIN2(result.scanned_bytes, evacuation.work - evacuation.live);
  record.first_copies = result.first_copies;
  record.old_work = evacuation.work;
  record.evacuated = {evacuation.live, evacuation.work - evacuation.live, distinct_card_bytes};
  record.saturated = MIN2(result.saturated_bytes, record.scanned);
  record.tracing_seconds = result.tracing_seconds + merging_seconds;
  record.waiting_seconds = result.tracing_seconds - result.tracing_cpu_seconds;
  _young_traced_bytes = record.copied + record.scanned;
  NumaGenStatistics::add_evacuated(result.old_bytes);
  report->tenured = record.pretenured + census->old - MIN2(census->old, old_before + result.old_bytes);

  // Without new ones, each step in the ageing of the same few would cost a pause.
  report->has_young_watchers = result.has_young_watchers && _parts.early_pauses->has_new_watchers();
  record.has_failed = result.has_failed;
  if (result.has_failed) {
    log_info(gc, promotion)("Evacuation Failure: no room for the survivors");
    NOT_PRODUCT(_heap->reset_promotion_should_fail();)
  }

  if (plan.kind == NumaGenPlan::Kind::Remark) {
    report_remark(beans);
  }
  const double collected_at = os::elapsedTime();
  _old.after_young_collection();
  report->has_finished_marking = work_for_markers(plan, start_nanos);
  report->live = census->old;
  record.marking_seconds = os::elapsedTime() - collected_at;
  if (report->has_finished_marking) {
    report->live_by_age = _old.live_by_age();
    report->max_counted_age = _old.max_counted_age();
    NumaGenStatistics::add_marking();
    _heap->record_whole_heap_examined_timestamp();
  }
}

void NumaGenPauses::collect_full(const NumaGenPlan& plan, NumaGenPrivacyProof* proof) {
  if (!NumaGenCycle::is_in(NumaGenPhase::Idle)) {
    log_info(gc)("%s abandoned: %s", NumaGenCycle::uses_marks() ? "Concurrent marking" : "Evacuation", plan.rule);
  }
  _old.abandon();
  _young.forget_old_chunks();
  NumaGenSiteSamples::drop_global();

  SoftRefPolicy* const policy = _heap->soft_ref_policy();
  ClearedAllSoftRefs clearing(plan.clears_soft_references || policy->should_clear_all_soft_refs(), policy);
  policy->set_should_clear_all_soft_refs(false);
  using Scope = NumaGenCompactor::Scope;
  _full.collect(clearing.should_clear(),
                plan.kind == NumaGenPlan::Kind::LastResort ? Scope::WholeHeap : Scope::EachNode, proof, _parts.census);
  _heap->record_whole_heap_examined_timestamp();
}

void NumaGenPauses::inform_director(const NumaGenPlan& plan, const NumaGenDirector::Report& report) {
  NumaGenDirector* const director = _parts.director;
  director->record_pause(plan, report, snapshot_in_pause());
  director->set_soft_max_heap(SoftMaxHeapSize);
  _parts.board->replace(NumaGenDirector::requests_after(plan, report, _parts.board->pending()));

  if (plan.is_full()) {
    _shrinker.shrink_now(director->choose_capacity(plan, NumaGenSettings::max_free_share()), _parts.workers);
  } else if (report.has_finished_marking || plan.kind == NumaGenPlan::Kind::Mixed) {
    _shrinker.shrink_later(director->choose_capacity(plan, NumaGenSettings::max_free_share()));
  }
  if (plan.kind != NumaGenPlan::Kind::Young || report.phase_before != NumaGenCycle::phase()) {
    _parts.board->wake();
  }
}

// All that counts as the pause's time.
void NumaGenPauses::collect(const NumaGenPlan& plan) {
  NumaGenMonitoring* const monitoring = _parts.monitoring;
  TraceCollectorStats counters(monitoring->pause_counters(plan.is_full()));
  NumaGenBeans::PauseScope beans(_parts.beans, plan.is_full(), _heap->gc_cause());
  const NumaGenPauseWork work(_parts.workers);
  const double start = os::elapsedTime();
  const MetaspaceCombinedStats metaspace_before = MetaspaceUtils::get_combined_statistics();

  NumaGenDirector::Report report = {};
  report.phase_before = NumaGenCycle::phase();
  NumaGenHeapSizing::Pause& record = report.pause;
  record.mutator_seconds = start - _last_end_seconds;
  record.eden = NumaGenSharedChunks::eden_bytes();
  record.allocated = _parts.early_pauses->allocated_bytes();

  activate_workers(plan);
  surrender_local_heaps();
  count_pretenured(&report);
  NumaGenSharedChunks::reset();
  NumaGenKeptChunks::forget();
  NumaGenChunks::learn_homes();

  NumaGenPrivacyProof proof(_parts.workers, quota_of);
  if (plan.is_full()) {
    collect_full(plan, &proof);
  } else {
    collect_young(plan, &proof, &beans, &report);
  }
  monitoring->record(*_parts.census);

  report.end_seconds = _last_end_seconds = os::elapsedTime();
  record.seconds = _last_end_seconds - start;
  record.used_after = used_chunk_bytes();
  record.old_after = _parts.census->old_chunks;
  report.aged_large = _parts.census->aged_large_chunks;
  record.large_after = _parts.census->young_large_chunks;
  NumaGenStatistics::add_pause(record.seconds);
  if (!plan.is_full()) {
    NumaGenStatistics::send_goal_event(record.mutator_seconds, record.seconds);
  }
  inform_director(plan, report);
  start_next_eden();
  _parts.early_pauses->reset();

  // Otherwise what comes next may need all free memory.
  if (!record.has_failed && plan.kind != NumaGenPlan::Kind::LastResort) {
    give_back(proof);
  }

  beans.set_has_collected_old(plan.is_full() || report.has_finished_marking);
  monitoring->update_counters();
  NumaGenCpuTime::record_pause(_parts.workers);
  MetaspaceCounters::update_performance_counters();
  _parts.resize_tlabs();
  _heap->update_capacity_and_used_at_gc();
  MemoryService::track_memory_usage();
  log_info(gc, heap)("Survivors %zuK, old %zuK, next eden %zuK", monitoring->used(NumaGenMonitoring::Survivor) / K,
                     monitoring->used(NumaGenMonitoring::Old) / K, NumaGenEden::budget().limit() / K);
  MetaspaceUtils::print_metaspace_change(metaspace_before);
}

void NumaGenPauses::pause(const NumaGenPlan& plan) {
  const bool is_full = plan.is_full();
  STWGCTimer* const timer = is_full ? _full.timer() : _young.timer();
  GCTracer* const events = is_full ? _full.events() : _young.events();

  GCIdMark id;
  SvcGCMarker service_marker(is_full ? SvcGCMarker::FULL : SvcGCMarker::MINOR);
  IsSTWGCActiveMark active;
  timer->register_gc_start();
  events->report_gc_start(NumaGenNames::cause(_heap->gc_cause(), is_full), timer->gc_start());
  _heap->increment_total_collections(is_full);
  _heap->print_before_gc();
  _heap->trace_heap_before_gc(events);
  if (is_full) {
    _heap->pre_full_gc_dump(timer);
  }

  // Only now can the invariant be checked, since the surrender makes it trivially true.
  verify(VerifyBeforeGC, "Before GC");
  {
    GCTraceCPUTime cpu_time(events);
    GCTraceTime(Info, gc) time(plan.title(), nullptr, _heap->gc_cause(), true /* log_heap_usage */);
    collect(plan);
  }
  verify(VerifyAfterGC, "After GC");

  if (is_full) {
    _heap->post_full_gc_dump(timer);
  }
  _heap->print_after_gc();
  _heap->trace_heap_after_gc(events);
  timer->register_gc_end();
  events->report_gc_end(timer->gc_end(), timer->time_partitions());
}

NumaGenPlan::Kind NumaGenPauses::run(NumaGenRequest request, Attempt attempt) {
  const NumaGenPlan plan = _parts.director->plan_pause(snapshot_in_pause(), request, attempt);
  pause(plan);
  return plan.kind;
}

HeapWord* NumaGenPauses::collect_and_allocate(size_t words, uint node, bool* is_thrashing) {
  using Kind = NumaGenPlan::Kind;
  for (Attempt attempt = Attempt::None;;) {
    const Kind kind = run(NumaGenRequest::Allocation, attempt);
    attempt = kind == Kind::Full || kind == Kind::LastResort ? Attempt::Full : Attempt::Young;
    *is_thrashing = attempt == Attempt::Full && UseGCOverheadLimit && _parts.director->sizing().is_thrashing();
    HeapWord* const result =
        *is_thrashing ? nullptr : NumaGenSharedChunks::allocate(node, words, NumaGenEden::Credit::Overdraft);
    if (kind == Kind::LastResort) {
      _parts.director->forgive_thrashing();
    }
    if (result != nullptr || kind == Kind::LastResort) {
      return result;
    }
  }
}
