// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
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
#include "memory/metaspaceCounters.hpp"
#include "memory/metaspaceUtils.hpp"
#include "runtime/threadSMR.inline.hpp"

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

void NumaGenPauses::surrender_local_heaps() {
  _heap->ensure_parsability(true /* retire_tlabs */);
  ThreadsListHandle threads;
  for (JavaThread* thread : threads) {
    NumaGenMutator* const mutator = NumaGenThreadData::of(thread)->mutator();
    if (mutator != nullptr) {
      mutator->surrender();
    }
  }
}

// The function collects, and returns its outcome.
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
    const double start = os::elapsedTime();
    const MetaspaceCombinedStats metaspace_before = MetaspaceUtils::get_combined_statistics();
    NumaGenHeapSizing::Pause record = {};
    record.mutator_seconds = start - _last_end_seconds;
    record.eden = NumaGenEden::used_bytes();
    record.allocated = _heap->early_pauses()->allocated_bytes();

    _heap->workers()->activate();
    surrender_local_heaps();
    NumaGenChunks::learn_homes();
    const Outcome outcome = collect();
    record.copied = outcome.copied_bytes;
    NumaGenConcurrentMarks::clear();

    _last_end_seconds = os::elapsedTime();
    record.seconds = _last_end_seconds - start;
    record.used_after = used_chunk_bytes();
    record.old_after = _monitoring->survey();
    NumaGenStatistics::add_pause(record.seconds);
    if (is_full) {
      const size_t capacity = _sizing.record_full(record, is_requested(cause), NumaGenSettings::max_free_share());
      NumaGenChunks::pools()->shrink_to(capacity / NumaGenChunkBytes);
    } else {
      _sizing.record_young(record);
    }
    NumaGenEden::reset(MAX2<size_t>(1, _sizing.eden_budget() / NumaGenChunkBytes));
    _heap->concurrent_thread()->record_pause(record.eden);
    _heap->early_pauses()->record_pause(is_full, outcome.has_young_watchers);
    _monitoring->update_counters();
    MetaspaceCounters::update_performance_counters();
    _heap->resize_all_tlabs();
    _heap->update_capacity_and_used_at_gc();
    MemoryService::track_memory_usage();
    log_info(gc, heap)("Survivors %zuK, old %zuK, next eden %zuK", _monitoring->used(NumaGenMonitoring::Survivor) / K,
                       _monitoring->used(NumaGenMonitoring::Old) / K, NumaGenEden::budget_bytes() / K);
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
  pause(false /* is_full */, _young.timer(), _young.events(), [&]() {
    const NumaGenYoungCollector::Result result = _young.collect(_sizing.survivor_budget(), early);
    is_complete = result.is_complete;
    return Outcome{result.copied_bytes, result.has_young_watchers};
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
  pause(true /* is_full */, _full.timer(), _full.events(), [&]() {
    _young.forget_old_chunks();
    _full.collect(clearing.should_clear(), scope);
    _heap->record_whole_heap_examined_timestamp();
    return Outcome();
  });
}

HeapWord* NumaGenPauses::collect_and_allocate(size_t words, uint node, bool* is_thrashing) {
  const auto allocate = [&]() { return NumaGenEden::allocate_public(node, words, NumaGenEden::Credit::Overdraft); };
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
