// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenDeathWatch.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/numaGenEarlyPauses.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "logging/log.hpp"
#include "runtime/threads.hpp"

// Of the eden's budget, this part at most goes unreported.
static const size_t UnreportedPartsPerBudget = 4;

size_t NumaGenEarlyPauses::report_bytes() {
  const size_t threads = static_cast<size_t>(MAX2(1, Threads::number_of_threads()));
  return MAX2(NumaGenChunkBytes, NumaGenEden::budget_bytes() / UnreportedPartsPerBudget / threads);
}

NumaGenEarlyPausePolicy::State NumaGenEarlyPauses::state() const {
  NumaGenEarlyPausePolicy::State state = {};
  state.allocated = allocated_bytes();
  state.watched = Atomic::load(&_watched_bytes);
  state.eden_budget = NumaGenEden::budget_bytes();
  state.eden = _monitoring->used(NumaGenMonitoring::Eden);
  state.survivors = _monitoring->used(NumaGenMonitoring::Survivor);
  state.old = _monitoring->used(NumaGenMonitoring::Old);
  state.usage_threshold = _beans->old_usage_threshold();
  state.collection_threshold = _beans->old_collection_threshold();
  return state;
}

size_t NumaGenEarlyPauses::report_allocation(size_t bytes) {
  Atomic::add(&_allocated_bytes, bytes, memory_order_relaxed);
  if (NumaGenDeathWatch::has_new_watchers()) {
    Atomic::add(&_watched_bytes, bytes, memory_order_relaxed);
  }
  const NumaGenEarlyPausePolicy::State now = state();
  const char* const reason = now.eden_budget == 0 ? nullptr : _policy.reason_to_pause(now);
  if (reason != nullptr) {
    log_debug(gc, ergo)(
        "Early pause: %s. Allocated %zuK, watched %zuK, eden %zuK of %zuK, survivors %zuK, old %zuK, "
        "thresholds %zuK and %zuK",
        reason, now.allocated / K, now.watched / K, now.eden / K, now.eden_budget / K, now.survivors / K, now.old / K,
        now.usage_threshold / K, now.collection_threshold / K);
    NumaGenEden::end_budget();
  }
  return now.allocated;
}

void NumaGenEarlyPauses::record_pause(bool is_full, bool has_young_watchers) {
  // Without new ones, each step in the ageing of the same few would cost a pause.
  const bool had_new_watchers = _watched_bytes != 0 || NumaGenDeathWatch::has_new_watchers();
  _policy.record_pause(_monitoring->used(), is_full, had_new_watchers && has_young_watchers);
  _allocated_bytes = 0;
  _watched_bytes = 0;
  NumaGenDeathWatch::reset();
}
