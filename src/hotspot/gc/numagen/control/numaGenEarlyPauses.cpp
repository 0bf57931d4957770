// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/control/numaGenEarlyPauses.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/tracing/numaGenDeathWatch.hpp"
#include "logging/log.hpp"
#include "runtime/threads.hpp"

// Of the eden's budget, this part at most goes unreported.
static const size_t UnreportedPartsPerBudget = 4;

NumaGenEarlyPauses::NumaGenEarlyPauses(const NumaGenMonitoring* monitoring, const NumaGenBeans* beans,
                                       const NumaGenEarlyPausePolicy::Settings& settings)
  : _monitoring(monitoring),
    _beans(beans),
    _policy(settings),
    _allocated(NumaGenNuma::node_count(), NumaGenSharedWrites::Allocation),
    _watched(NumaGenNuma::node_count(), NumaGenSharedWrites::WatchedAllocation) {}

size_t NumaGenEarlyPauses::report_bytes() {
  const size_t threads = static_cast<size_t>(MAX2(1, Threads::number_of_threads()));
  return MAX2(NumaGenChunkBytes, NumaGenEden::budget().limit() / UnreportedPartsPerBudget / threads);
}

NumaGenEarlyPausePolicy::State NumaGenEarlyPauses::state() const {
  NumaGenEarlyPausePolicy::State state = {};
  state.allocated = allocated_bytes();
  state.watched = _watched.value();
  state.eden_budget = NumaGenEden::budget().limit();
  state.eden = _monitoring->used(NumaGenMonitoring::Eden);
  state.survivors = _monitoring->used(NumaGenMonitoring::Survivor);
  state.old = _monitoring->used(NumaGenMonitoring::Old);
  state.usage_threshold = _beans->old_usage_threshold();
  state.collection_threshold = _beans->old_collection_threshold();
  state.is_marking = NumaGenCycle::uses_marks();
  return state;
}

bool NumaGenEarlyPauses::report_allocation(uint node, size_t bytes) {
  _allocated.add(node, bytes);
  if (NumaGenDeathWatch::has_new_watchers()) {
    _watched.add(node, bytes);
  }
  const NumaGenEarlyPausePolicy::State now = state();
  const char* const reason = now.eden_budget == 0 ? nullptr : _policy.reason_to_pause(now);
  if (reason != nullptr) {
    log_debug(gc, ergo)(
        "Early pause: %s. Allocated %zuK, watched %zuK, eden %zuK of %zuK, survivors %zuK, old %zuK, "
        "thresholds %zuK and %zuK",
        reason, now.allocated / K, now.watched / K, now.eden / K, now.eden_budget / K, now.survivors / K, now.old / K,
        now.usage_threshold / K, now.collection_threshold / K);
    NumaGenEden::budget().end();
    return false;
  }
  const size_t before = Atomic::load(&_passed_budgets);
  const size_t passed = now.eden_budget == 0 ? 0 : now.allocated / now.eden_budget;
  return passed > before && Atomic::cmpxchg(&_passed_budgets, before, passed) == before;
}

void NumaGenEarlyPauses::record_pause(bool is_full, bool has_collected_old, bool has_young_watchers) {
  // Without new ones, each step in the ageing of the same few would cost a pause.
  const bool had_new_watchers = _watched.value() != 0 || NumaGenDeathWatch::has_new_watchers();
  if (has_collected_old && !is_full) {
    _policy.record_marking(_monitoring->used(NumaGenMonitoring::Old));
  }
  _policy.record_pause(_monitoring->used(NumaGenMonitoring::Old), is_full, had_new_watchers && has_young_watchers);
  _allocated.reset();
  _watched.reset();
  _passed_budgets = 0;
  NumaGenDeathWatch::reset();
}
