// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/global/numaGenPauseWork.hpp"
#include "gc/numagen/global/numaGenPrivacyProof.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/memory/numaGenSparseChunks.hpp"
#include "gc/numagen/memory/numaGenVerifier.hpp"
#include "gc/numagen/numaGenConcurrentThread.hpp"
#include "gc/numagen/numaGenEarlyPauses.hpp"
#include "gc/numagen/numaGenHeap.hpp"
#include "gc/numagen/numaGenPauses.hpp"
#include "gc/numagen/numaGenSettings.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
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

NumaGenPauses::NumaGenPauses(NumaGenHeap* heap, NumaGenWorkers* workers, NumaGenMonitoring* monitoring,
                             const NumaGenHeapSizing::Settings& sizing)
  : _heap(heap), _monitoring(monitoring), _sizing(sizing), _young(workers), _full(workers) {}

static size_t used_chunk_bytes() {
  return NumaGenChunks::used() * NumaGenChunkBytes;
}

// Unlike a pause for lack of heap, metaspace or code space, such a one suggests that the program is at rest.
static bool is_requested(GCCause::Cause cause) {
  return GCCause::is_user_requested_gc(cause) || GCCause::is_serviceability_requested_gc(cause) ||
         cause == GCCause::_wb_full_gc;
}

void NumaGenPauses::verify(bool is_wanted, const char* when) {
  if (is_wanted && _heap->total_collections() >= VerifyGCStartAt) {
    Universe::verify(when);
  } else if (NumaGenVerify) {
    NumaGenVerifier::verify_at_safepoint();
  }
}

void NumaGenPauses::activate_workers(bool is_full) {
  const size_t used = used_chunk_bytes();
  NumaGenWorkerCount::Pause pause = {};
  pause.traced = is_full ? _heap->census().old + _young_traced_bytes : _young_traced_bytes;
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

static void give_back(JavaThread* thread, const NumaGenSurvey::Objects& holders) {
  NumaGenMutator::of(thread)->regain(holders);
}

void NumaGenPauses::start_next_eden(bool is_full, const NumaGenHeapSizing::Pause& record) {
  if (is_full) {
    const size_t capacity =
        _sizing.record_full(record, is_requested(_heap->gc_cause()), NumaGenSettings::max_free_share());
    NumaGenChunks::pools()->shrink_to(capacity / NumaGenChunkBytes);
  } else {
    _sizing.record_young(record);
  }
  NumaGenEden::reset(_sizing.eden_budget());
  _heap->concurrent_thread()->record_pause(record.eden);
  const uint stopped_threads =
      MIN2(ThreadLocalAllocStats::allocating_threads_avg(), checked_cast<uint>(os::initial_active_processor_count()));
  NumaGenMutator::set_pause_price(_sizing.seconds_per_eden_byte() * NANOSECS_PER_SEC * stopped_threads);
}

// The function takes a NumaGenPrivacyProof*, collects, and returns its outcome.
template <typename Function>
void NumaGenPauses::pause(bool is_full, STWGCTimer* timer, GCTracer* events, Function collect) {
  const GCCause::Cause cause = _heap->gc_cause();
  GCIdMark id;
  SvcGCMarker service_marker(is_full ? SvcGCMarker::FULL : SvcGCMarker::MINOR);
  IsSTWGCActiveMark active;
  timer->register_gc_start();
  events->report_gc_start(cause, timer->gc_start());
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
    GCTraceTime(Info, gc) time(is_full ? "Pause Full" : "Pause Young", nullptr, cause, true /* log_heap_usage */);
    TraceCollectorStats counters(_monitoring->pause_counters(is_full));
    NumaGenBeans::PauseScope beans(_heap->beans(), is_full, cause);
    const NumaGenPauseWork work(_heap->workers());
    const double start = os::elapsedTime();
    const MetaspaceCombinedStats metaspace_before = MetaspaceUtils::get_combined_statistics();

    NumaGenHeapSizing::Pause record = {};
    record.mutator_seconds = start - _last_end_seconds;
    record.eden = NumaGenSharedChunks::eden_bytes();
    record.allocated = _heap->early_pauses()->allocated_bytes();

    activate_workers(is_full);
    surrender_local_heaps();
    NumaGenSharedChunks::reset();
    NumaGenSparseChunks::withdraw();
    NumaGenChunks::learn_homes();
    NumaGenPrivacyProof proof(_heap->workers(), quota_of);
    const Outcome outcome = collect(&proof);
    NumaGenConcurrentMarks::clear();
    _monitoring->record(_heap->census());

    _last_end_seconds = os::elapsedTime();
    record.seconds = _last_end_seconds - start;
    record.copied = outcome.copied_bytes;
    record.used_after = used_chunk_bytes();
    record.old_after = _heap->census().old_chunks;
    NumaGenStatistics::add_pause(record.seconds);
    start_next_eden(is_full, record);
    _heap->early_pauses()->record_pause(is_full, outcome.has_young_watchers);
    if (outcome.may_give_back) {
      proof.results_do(give_back);
    }

    _monitoring->update_counters();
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

bool NumaGenPauses::young() {
  bool is_complete = true;
  const NumaGenEarlyTenuring early = _heap->early_pauses()->should_tenure_all()
                                         ? NumaGenEarlyTenuring::All
                                         : _heap->concurrent_thread()->early_tenuring();
  pause(false /* is_full */, _young.timer(), _young.events(), [&](NumaGenPrivacyProof* proof) {
    const NumaGenYoungCollector::Result result =
        _young.collect(_sizing.survivor_budget(), early, proof, &_heap->census());
    is_complete = result.is_complete;
    _young_traced_bytes = result.copied_bytes + result.scanned_bytes;
    return Outcome{result.copied_bytes, result.has_young_watchers, is_complete};
  });
  if (!is_complete) {
    log_info(gc, promotion)("Evacuation Failure: no room for the survivors");
    NOT_PRODUCT(_heap->reset_promotion_should_fail();)
    full(false /* clear_soft_references */);
  }
  return is_complete;
}

void NumaGenPauses::full(bool clear_soft_references, NumaGenCompactor::Scope scope) {
  SoftRefPolicy* const policy = _heap->soft_ref_policy();
  ClearedAllSoftRefs clearing(clear_soft_references || policy->should_clear_all_soft_refs(), policy);
  policy->set_should_clear_all_soft_refs(false);
  pause(true /* is_full */, _full.timer(), _full.events(), [&](NumaGenPrivacyProof* proof) {
    _young.forget_old_chunks();
    _full.collect(clearing.should_clear(), scope, proof, &_heap->census());
    _heap->record_whole_heap_examined_timestamp();
    return Outcome{0, false, scope == NumaGenCompactor::Scope::EachNode};
  });
}

HeapWord* NumaGenPauses::collect_and_allocate(size_t words, uint node, bool* is_thrashing) {
  const auto allocate = [&]() { return NumaGenSharedChunks::allocate(node, words, NumaGenEden::Credit::Overdraft); };
  HeapWord* result = nullptr;

  if (_sizing.needs_full(used_chunk_bytes()) || _heap->early_pauses()->should_be_full()) {
    full(false /* clear_soft_references */);
  } else if (young()) {
    result = allocate();
    if (result != nullptr) {
      return result;
    }
    full(false /* clear_soft_references */);
  }

  const auto try_unless_thrashing = [&]() {
    *is_thrashing = UseGCOverheadLimit && _sizing.is_thrashing();
    return *is_thrashing ? nullptr : allocate();
  };
  result = try_unless_thrashing();
  if (result == nullptr) {
    full(true /* clear_soft_references */, NumaGenCompactor::Scope::WholeHeap);
    result = try_unless_thrashing();
    _sizing.forgive_thrashing();
  }
  return result;
}
