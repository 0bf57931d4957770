// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/control/numaGenEarlyPauses.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/policy/numaGenDirector.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/tracing/numaGenDeathWatch.hpp"
#include "runtime/threads.hpp"

// Of the eden's budget, this part at most goes unreported.
static const size_t UnreportedPartsPerBudget = 4;

NumaGenEarlyPauses::NumaGenEarlyPauses(const NumaGenMonitoring* monitoring, const NumaGenBeans* beans,
                                       const NumaGenDirector* director)
  : _monitoring(monitoring),
    _beans(beans),
    _director(director),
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
  if (_director->wants_early_pause(now)) {
    NumaGenEden::budget().end();
    return false;
  }
  const size_t before = Atomic::load(&_passed_budgets);
  const size_t passed = now.eden_budget == 0 ? 0 : now.allocated / now.eden_budget;
  return passed > before && Atomic::cmpxchg(&_passed_budgets, before, passed) == before;
}

bool NumaGenEarlyPauses::has_new_watchers() const {
  return _watched.value() != 0 || NumaGenDeathWatch::has_new_watchers();
}

void NumaGenEarlyPauses::reset() {
  _allocated.reset();
  _watched.reset();
  _passed_budgets = 0;
  NumaGenDeathWatch::reset();
}
