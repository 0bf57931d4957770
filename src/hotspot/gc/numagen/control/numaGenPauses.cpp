// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/control/numaGenCycleThread.hpp"
#include "gc/numagen/control/numaGenEarlyPauses.hpp"
#include "gc/numagen/control/numaGenPauses.hpp"
#include "gc/numagen/control/numaGenPretoucher.hpp"
#include "gc/numagen/control/numaGenSettings.hpp"
#include "gc/numagen/inspection/numaGenVerifier.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/numaGenHeap.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/numagen/service/numaGenNames.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/numagen/tracing/numaGenPauseWork.hpp"
#include "gc/numagen/tracing/numaGenPrivacyProof.hpp"
#include "gc/shared/gcId.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/gcVMOperations.hpp"
#include "gc/shared/isGCActiveMark.hpp"
#include "gc/shared/threadLocalAllocBuffer.hpp"
#include "memory/metaspaceCounters.hpp"
#include "memory/metaspaceUtils.hpp"
#include "runtime/threads.hpp"
#include "runtime/threadSMR.inline.hpp"

// A surrender takes a few microseconds.
static const size_t SurrendersPerWorker = 32;

// Dropping so many pages takes a millisecond or more.
static const size_t UncommittedChunksPerWorker = 32 * M / NumaGenChunkBytes;

NumaGenPauses::NumaGenPauses(NumaGenHeap* heap, NumaGenWorkers* workers, NumaGenMonitoring* monitoring,
                             const NumaGenHeapSizing::Settings& sizing)
  : _heap(heap),
    _monitoring(monitoring),
    _sizing(sizing),
    _young(workers),
    _full(workers),
    _schedule(workers, &_young, &heap->census(), &_sizing, NumaGenSettings::for_pacing()),
    _marking_thread(new NumaGenCycleThread(this, &_schedule, monitoring)) {}

static size_t used_chunk_bytes() {
  return NumaGenChunks::used() * NumaGenChunkBytes;
}

void NumaGenPauses::verify(bool is_wanted, const char* when) {
  if (is_wanted && _heap->total_collections() >= VerifyGCStartAt) {
    Universe::verify(when);
  } else if (NumaGenVerify) {
    NumaGenVerifier::verify_at_safepoint();
  }
}

void NumaGenPauses::activate_workers(bool is_full, size_t old_work) {
  const size_t used = used_chunk_bytes();
  NumaGenWorkerCount::Pause pause = {};
  pause.traced = old_work + _young_traced_bytes;
  pause.collected = is_full ? used : used - _heap->census().old_chunks;
  pause.threads = static_cast<size_t>(Threads::number_of_threads());
  pause.room = is_full ? SIZE_MAX : _heap->max_capacity() - used;
  _heap->workers()->activate(pause);
}

void NumaGenPauses::surrender_local_heaps() {
  _heap->ensure_parsability(true /* retire_tlabs */);
  const ThreadsListHandle threads;
  const size_t count = threads.length();
  _heap->workers()->for_each(
      "NumaGen Surrender", count, count / SurrendersPerWorker, [&](uint worker_id, size_t index) {
        NumaGenMutator* const mutator = NumaGenThreadData::of(threads.thread_at(checked_cast<uint>(index)))->mutator();
        if (mutator != nullptr) {
          mutator->surrender_to_pause();
        }
      });
}

static NumaGenSurvey::Quota quota_of(JavaThread* thread) {
  const NumaGenMutator* const mutator = NumaGenThreadData::of(thread)->mutator();
  if (mutator == nullptr || !mutator->wants_to_regain()) {
    return {};
  }
  return {mutator->policy().max_regained_objects(), mutator->policy().max_regained_bytes() / HeapWordSize};
}

void NumaGenPauses::give_back(const NumaGenPrivacyProof& proof) {
  NumaGenOldCollector& old = _schedule.collector();
  proof.results_do([&](JavaThread* thread, const NumaGenSurvey::Objects& holders) {
    if (old.phase() == NumaGenOldCollector::Phase::Marking) {
      old.shade_referents_of(holders);
    }
    NumaGenMutator::of(thread)->regain(holders);
  });
}

void NumaGenPauses::resize_heap(bool is_full, const NumaGenHeapSizing::Pause& record, const Outcome& outcome) {
  const bool was_requested = NumaGenOldSchedule::is_requested(is_full ? _heap->gc_cause() : _schedule.cause());
  if (is_full) {
    _sizing.record_full(record, was_requested);
  } else {
    _sizing.record_young(record);
    if (outcome.has_collected_old) {
      _sizing.record_live(_heap->census().old);
    }
  }
  _schedule.record_pause(record.mutator_seconds + record.seconds, outcome.tenured_bytes, outcome.has_collected_old);
  _sizing.set_evacuation(_schedule.waiting_evacuation());
  _sizing.set_soft_max_heap(SoftMaxHeapSize);

  if (!outcome.has_collected_old && !outcome.has_evacuated_old) {
    return;
  }
  const size_t capacity = _sizing.choose_capacity(was_requested, NumaGenSettings::max_free_share());
  if (is_full) {
    _marking_thread->cancel_shrinking();
    NumaGenChunkPools* const pools = NumaGenChunks::pools();
    NumaGenChunkPools::Granules surplus;
    pools->find_surplus(capacity / NumaGenChunkBytes, &surplus);
    const size_t count = surplus.length();
    _heap->workers()->for_each("NumaGen Uncommit", count, count * pools->granule_chunks() / UncommittedChunksPerWorker,
                               [&](uint worker_id, size_t index) {
                                 pools->give_up(surplus.at(checked_cast<int>(index)), []() { return true; });
                               });
  } else {
    _marking_thread->shrink_to(capacity);
  }
}

void NumaGenPauses::start_next_eden() {
  NumaGenEden::reset(_sizing.eden_budget());
  _heap->pretoucher()->start_eden(_sizing.expected_copies());
  const uint stopped_threads =
      MIN2(ThreadLocalAllocStats::allocating_threads_avg(), checked_cast<uint>(os::initial_active_processor_count()));
  NumaGenMutator::set_pause_price(_sizing.seconds_per_eden_byte() * NANOSECS_PER_SEC * stopped_threads);
}

// The function takes the last three parameters of collect_young, collects, and returns its outcome.
template <typename Function>
void NumaGenPauses::pause(bool is_full, const char* title, size_t old_work, Function collect) {
  const GCCause::Cause cause = _heap->gc_cause();
  STWGCTimer* const timer = is_full ? _full.timer() : _young.timer();
  GCTracer* const events = is_full ? _full.events() : _young.events();
  GCIdMark id;
  SvcGCMarker service_marker(is_full ? SvcGCMarker::FULL : SvcGCMarker::MINOR);
  IsSTWGCActiveMark active;
  timer->register_gc_start();
  events->report_gc_start(NumaGenNames::cause(cause, is_full), timer->gc_start());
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
    GCTraceTime(Info, gc) time(title, nullptr, cause, true /* log_heap_usage */);
    TraceCollectorStats counters(_monitoring->pause_counters(is_full));
    NumaGenBeans::PauseScope beans(_heap->beans(), is_full, cause);
    const NumaGenPauseWork work(_heap->workers());
    const double start = os::elapsedTime();
    const MetaspaceCombinedStats metaspace_before = MetaspaceUtils::get_combined_statistics();

    NumaGenHeapSizing::Pause record = {};
    record.mutator_seconds = start - _last_end_seconds;
    record.eden = NumaGenSharedChunks::eden_bytes();
    record.allocated = _heap->early_pauses()->allocated_bytes();

    activate_workers(is_full, old_work);
    surrender_local_heaps();
    NumaGenSharedChunks::reset();
    NumaGenKeptChunks::forget();
    NumaGenChunks::learn_homes();
    NumaGenPrivacyProof proof(_heap->workers(), quota_of);
    const Outcome outcome = collect(&proof, &record, &beans);
    _monitoring->record(_heap->census());

    _last_end_seconds = os::elapsedTime();
    record.seconds = _last_end_seconds - start;
    record.used_after = used_chunk_bytes();
    record.old_after = _heap->census().old_chunks;
    NumaGenStatistics::add_pause(record.seconds);
    if (!is_full) {
      NumaGenStatistics::send_goal_event(record.mutator_seconds, record.seconds);
    }
    resize_heap(is_full, record, outcome);
    start_next_eden();
    _heap->early_pauses()->record_pause(is_full, outcome.has_collected_old, outcome.has_young_watchers);
    if (outcome.may_give_back) {
      give_back(proof);
    }
    beans.set_has_collected_old(outcome.has_collected_old);

    _monitoring->update_counters();
    NumaGenCpuTime::record_pause(_heap->workers());
    MetaspaceCounters::update_performance_counters();
    _heap->resize_all_tlabs();
    _heap->update_capacity_and_used_at_gc();
    MemoryService::track_memory_usage();
    log_info(gc, heap)("Survivors %zuK, old %zuK, next eden %zuK", _monitoring->used(NumaGenMonitoring::Survivor) / K,
                       _monitoring->used(NumaGenMonitoring::Old) / K, NumaGenEden::budget().limit() / K);
    MetaspaceUtils::print_metaspace_change(metaspace_before);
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

// The pools have to show what the young collection has left, although the next eden's budget is not yet known.
void NumaGenPauses::report_remark(NumaGenBeans::PauseScope* beans) {
  _monitoring->record(_heap->census());
  NumaGenEden::reset(NumaGenEden::budget().limit());
  beans->begin_remark();
}

NumaGenPauses::Outcome NumaGenPauses::collect_young(bool is_remark, NumaGenPrivacyProof* proof,
                                                    NumaGenHeapSizing::Pause* record, NumaGenBeans::PauseScope* beans) {
  const jlong start_nanos = os::javaTimeNanos();
  NumaGenCensus* const census = &_heap->census();
  NumaGenYoungCollector::Orders orders = {_sizing.survivor_budget(), _heap->early_pauses()->should_tenure_all()};
  _schedule.before_collection(&orders, _young.timer());
  const size_t old_before = census->old;
  const NumaGenYoungCollector::Result result = _young.collect(orders, proof, census);

  const NumaGenHeapSizing::Evacuation& evacuation = _schedule.evacuation();
  record->copied = result.copied_bytes - result.old_bytes;
  record->scanned = result.scanned_bytes - MIN2(result.scanned_bytes, evacuation.work - evacuation.live);
  record->old_work = evacuation.work;
  record->tracing_seconds = result.tracing_seconds;
  _young_traced_bytes = record->copied + record->scanned;
  NumaGenStatistics::add_evacuated(result.old_bytes);

  Outcome outcome;
  outcome.tenured_bytes = census->old - MIN2(census->old, old_before + result.old_bytes);
  outcome.has_young_watchers = result.has_young_watchers;
  outcome.may_give_back = result.is_complete;
  outcome.has_evacuated_old = orders.is_mixed && result.is_complete;
  if (is_remark && result.is_complete) {
    report_remark(beans);
  }
  const double collected_at = os::elapsedTime();
  outcome.has_collected_old =
      result.is_complete && _schedule.after_collection(start_nanos, result.scanned_bytes, _young.timer());
  record->marking_seconds = os::elapsedTime() - collected_at;
  if (outcome.has_collected_old) {
    NumaGenStatistics::add_marking();
    _heap->record_whole_heap_examined_timestamp();
  }
  return outcome;
}

static const char* title_of(NumaGenOldSchedule::Role role) {
  switch (role) {
    case NumaGenOldSchedule::Role::Start: return "Pause Young (Concurrent Start)";
    case NumaGenOldSchedule::Role::Remark: return "Pause Young (Remark)";
    case NumaGenOldSchedule::Role::Mixed: return "Pause Young (Mixed)";
    default: return "Pause Young";
  }
}

bool NumaGenPauses::young() {
  const NumaGenOldSchedule::Role role = _schedule.choose_role(used_chunk_bytes(), NumaGenSharedChunks::eden_bytes(),
                                                              _heap->early_pauses()->is_warning_overdue());
  const bool is_remark = role == NumaGenOldSchedule::Role::Remark;
  const size_t old_work = is_remark ? _heap->census().old : _schedule.evacuation().work;
  bool is_complete = true;
  pause(false /* is_full */, title_of(role), old_work,
        [&](NumaGenPrivacyProof* proof, NumaGenHeapSizing::Pause* record, NumaGenBeans::PauseScope* beans) {
          const Outcome outcome = collect_young(is_remark, proof, record, beans);
          is_complete = outcome.may_give_back;
          return outcome;
        });
  if (role == NumaGenOldSchedule::Role::Start || _schedule.collector().phase() == NumaGenOldCollector::Phase::Sorting) {
    _marking_thread->wake();
  }
  if (!is_complete) {
    log_info(gc, promotion)("Evacuation Failure: no room for the survivors");
    NOT_PRODUCT(_heap->reset_promotion_should_fail();)
    full("no room for the survivors");
  }
  return is_complete;
}

bool NumaGenPauses::young_or_full() {
  if (_sizing.needs_full(used_chunk_bytes())) {
    full(_sizing.is_out_of_room() ? "old data has filled the heap" : "the survivors might not fit");
    return false;
  }
  if (_heap->early_pauses()->should_collect_old()) {
    if (!NumaGenOldSchedule::is_enabled()) {
      full("live data may have passed a threshold");
      return false;
    }
    _schedule.request(_heap->gc_cause());
  }
  return young();
}

void NumaGenPauses::full(const char* reason, bool clear_soft_references, NumaGenCompactor::Scope scope) {
  SoftRefPolicy* const policy = _heap->soft_ref_policy();
  ClearedAllSoftRefs clearing(clear_soft_references || policy->should_clear_all_soft_refs(), policy);
  policy->set_should_clear_all_soft_refs(false);
  pause(true /* is_full */, "Pause Full", _heap->census().old,
        [&](NumaGenPrivacyProof* proof, NumaGenHeapSizing::Pause*, NumaGenBeans::PauseScope*) {
          _schedule.abandon(reason);
          _young.forget_old_chunks();
          _full.collect(clearing.should_clear(), scope, proof, &_heap->census());
          _heap->record_whole_heap_examined_timestamp();
          Outcome outcome;
          outcome.may_give_back = scope == NumaGenCompactor::Scope::EachNode;
          outcome.has_collected_old = true;
          return outcome;
        });
  // Threads may be waiting for the marking that this pause has made needless.
  _marking_thread->wake();
}

HeapWord* NumaGenPauses::collect_and_allocate(size_t words, uint node, bool* is_thrashing) {
  const auto allocate = [&]() { return NumaGenSharedChunks::allocate(node, words, NumaGenEden::Credit::Overdraft); };
  const char* const no_room = "no room for an allocation";
  HeapWord* result = nullptr;

  if (young_or_full()) {
    result = allocate();
    if (result != nullptr) {
      return result;
    }
    full(no_room);
  }

  const auto try_unless_thrashing = [&]() {
    *is_thrashing = UseGCOverheadLimit && _sizing.is_thrashing();
    return *is_thrashing ? nullptr : allocate();
  };
  result = try_unless_thrashing();
  if (result == nullptr) {
    full(no_room, true /* clear_soft_references */, NumaGenCompactor::Scope::WholeHeap);
    result = try_unless_thrashing();
    _sizing.forgive_thrashing();
  }
  return result;
}
