// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/old/numaGenOldSchedule.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/concurrentGCBreakpoints.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "memory/universe.hpp"

// Shares of the pause goal. A remark that cannot finish soon is better left to the concurrent markers,
// unless they are losing the race.
static const double RemarkShare = 0.125;
static const double HelpingPauseShare = 0.75;

// Under stress, later groups have to get their notes from the copies of earlier ones, and from a sorting.
static const uint StressedSets = 6;
static const uint MaxStressedGroups = 2;

NumaGenOldSchedule::NumaGenOldSchedule(NumaGenWorkers* workers, NumaGenYoungCollector* young, NumaGenCensus* census,
                                       const NumaGenHeapSizing* sizing, const NumaGenPacer::Settings& pacing)
  : _old(workers, young, census), _workers(workers), _census(census), _sizing(sizing), _pacer(pacing) {}

bool NumaGenOldSchedule::is_requested(GCCause::Cause cause) {
  return GCCause::is_user_requested_gc(cause) || GCCause::is_serviceability_requested_gc(cause) ||
         cause == GCCause::_wb_full_gc || cause == GCCause::_g1_periodic_collection;
}

bool NumaGenOldSchedule::is_controlled_by_test() {
  ConditionalMutexLocker locker(ConcurrentGCBreakpoints::monitor(), !SafepointSynchronize::is_at_safepoint(),
                                Mutex::_no_safepoint_check_flag);
  return ConcurrentGCBreakpoints::is_controlled();
}

uint NumaGenOldSchedule::request(GCCause::Cause cause) {
  // One that is under way has yet to unload classes and code. Those who wait need one that starts after they asked.
  if (cause == GCCause::_wb_breakpoint || (is_requested(cause) && _request != GCCause::_wb_breakpoint)) {
    Atomic::store(&_request, cause);
  } else if (_old.phase() != Phase::Marking) {
    Atomic::cmpxchg(&_request, GCCause::_no_gc, cause);
  }
  return markings() + 1;
}

GCCause::Cause NumaGenOldSchedule::startable_request() const {
  const GCCause::Cause cause = Atomic::load(&_request);
  const bool are_marks_free = _old.phase() == Phase::Idle || _old.phase() == Phase::Evacuating;
  return are_marks_free && (cause == GCCause::_wb_breakpoint || !is_controlled_by_test()) ? cause : GCCause::_no_gc;
}

bool NumaGenOldSchedule::scrub(NumaGenTeam* team, const NumaGenDeadline& deadline) {
  const bool is_done = _old.scrub(team, deadline);
  if (is_done) {
    _pacer.record_marking(os::elapsedTime() - _start_seconds);
  }
  return is_done;
}

NumaGenPacer::State NumaGenOldSchedule::pacer_state() const {
  return {_census->old_chunks, _sizing->live(), _sizing->old_limit(), _sizing->old_ceiling()};
}

bool NumaGenOldSchedule::should_start() const {
  if (startable_request() != GCCause::_no_gc) {
    return true;
  }
  // Room comes before locality.
  const bool is_free =
      _old.phase() == Phase::Idle || (_old.phase() == Phase::Evacuating && !_old.collection_set().frees_more());
  if (!is_enabled() || !is_free || is_controlled_by_test()) {
    return false;
  }
  const NumaGenPacer::State state = pacer_state();
  const bool is_due = _pacer.should_start(state);
  log_debug(gc, ergo)(
      "Marking %s: old %zuK, trigger %zuK. Live %zuK, limit %zuK, ceiling %zuK, tenuring %.1fM/s, marking %.3fms, "
      "runway %zuK",
      is_due ? "starts" : "waits", state.old / K, _pacer.trigger(state) / K, state.live / K, state.limit / K,
      state.ceiling / K, _pacer.tenured_per_second() / M, _pacer.marking_seconds() * MILLIUNITS, _pacer.runway() / K);
  return is_due;
}

uint NumaGenOldSchedule::choose_group_count(size_t used, size_t eden) {
  _old.count_remembered();
  NumaGenCollectionSet::Allowance allowance = {};
  allowance.work = _sizing->goal().old_work_beside(eden);
  allowance.room = _sizing->room_for_old_copies(used);
  allowance.garbage = _sizing->garbage_to_keep_up(eden);
  allowance.groups = MIN2(_old.sorted_groups(), NumaGenStressMarking ? MaxStressedGroups : UINT_MAX);
  const uint count = _old.collection_set().count_within(allowance);
  const NumaGenHeapSizing::Evacuation sum = _old.collection_set().sum(count);
  log_debug(gc, ergo)(
      "Evacuating %u of %u groups: work %zuK of %zuK allowed, live %zuK with %zuK of room, garbage %zuK of %zuK wanted "
      "for a headroom of %zuK",
      count, _old.collection_set().count() - _old.collection_set().next(), sum.work / K,
      MIN2(allowance.work, MaxHeapSize) / K, sum.live / K, allowance.room / K, sum.garbage / K, allowance.garbage / K,
      _pacer.headroom(pacer_state()) / K);
  // The last pause has left all the room that it could, so waiting would only keep the next marking from starting.
  if (count == 0 && _has_lacked_room) {
    log_info(gc)("Evacuation abandoned: no room for the next group");
    _old.end_evacuation();
  }
  _has_lacked_room = count == 0 && !_has_lacked_room;
  return count;
}

bool NumaGenOldSchedule::must_help() const {
  return (_sizing->is_crowded() || _is_urgent) && !is_controlled_by_test();
}

NumaGenOldSchedule::Role NumaGenOldSchedule::choose_role(size_t used, size_t eden, bool is_urgent) {
  _is_urgent = is_urgent && is_enabled();
  // A new marking drops the groups. If that happens all the time, the sparsest must still get their pause.
  const bool is_marking_due = should_start();
  const bool may_evacuate =
      _old.phase() == Phase::Evacuating &&
      ((_old.collection_set().next() == 0 && _request != GCCause::_wb_breakpoint) || !is_marking_due);
  _group_count = may_evacuate ? choose_group_count(used, eden) : 0;
  if (_group_count > 0) {
    _role = Role::Mixed;
  } else if (is_marking_due) {
    _role = Role::Start;
  } else {
    _role = _old.phase() == Phase::Marking && (_wants_remark || must_help()) ? Role::Remark : Role::Plain;
  }
  _wants_remark = false;
  _evacuation = _old.collection_set().sum(_group_count);
  return _role;
}

// Young objects count as alive, so whoever wants to see the dead ones gone needs them tenured first.
void NumaGenOldSchedule::start(NumaGenYoungCollector::Orders* orders) {
  orders->tenures_all = _request != GCCause::_no_gc;
  _cause = _request != GCCause::_no_gc ? _request : Universe::heap()->gc_cause();
  _request = GCCause::_no_gc;
  _markings = _markings + 1;
  _start_seconds = os::elapsedTime();
  _deferrable_bytes = _census->old;
  _old.start_marking();
  ConcurrentGCBreakpoints::notify_idle_to_active();
}

void NumaGenOldSchedule::before_collection(NumaGenYoungCollector::Orders* orders, GCTimer* timer) {
  if (_role == Role::Start) {
    start(orders);
  } else if (_role == Role::Mixed) {
    _old.condemn_groups(_group_count, timer);
    orders->is_mixed = true;
  }
  orders->may_defer = _role != Role::Remark && _deferrable_bytes > 0;
  _old.add_orders(orders);
}

NumaGenCollectionSet::Terms NumaGenOldSchedule::terms() const {
  NumaGenCollectionSet::Terms terms = {};
  terms.seconds_per_live_byte = _sizing->goal().seconds_per_old_byte() * _workers->active_workers();
  terms.shortfall = is_requested(_cause) ? SIZE_MAX : _pacer.shortfall(pacer_state());
  terms.takes_all = NumaGenStressMarking;
  // The eden gets the other half of a mixed pause.
  terms.group_work = NumaGenStressMarking ? 0 : _sizing->goal().old_work_beside(0) / 2;
  terms.sets = NumaGenStressMarking ? StressedSets : NumaGenBands::MaxSets;
  return terms;
}

bool NumaGenOldSchedule::try_finish_marking(const NumaGenDeadline& deadline, GCTimer* timer) {
  {
    GCTraceTime(Info, gc, phases) time("Mark Old", timer);
    if (!_old.mark(_workers, deadline)) {
      return false;
    }
  }
  _old.finish_marking(terms(), timer);
  return true;
}

bool NumaGenOldSchedule::after_collection(jlong pause_start_nanos, size_t scanned_bytes, GCTimer* timer) {
  _deferrable_bytes -= MIN2(_deferrable_bytes, scanned_bytes);
  _old.after_young_collection();

  const double goal_nanos = _sizing->goal().seconds() * NANOSECS_PER_SEC;
  const jlong helping_end = must_help() ? pause_start_nanos + static_cast<jlong>(HelpingPauseShare * goal_nanos) : 0;
  const NumaGenDeadline deadline(MAX2(helping_end, os::javaTimeNanos() + static_cast<jlong>(RemarkShare * goal_nanos)));
  const bool has_finished = _role == Role::Remark && try_finish_marking(deadline, timer);
  if (_old.phase() == Phase::Scrubbing && must_help()) {
    GCTraceTime(Info, gc, phases) time("Scrub", timer);
    scrub(_workers, deadline);
  } else if (_old.phase() == Phase::Sorting && must_help()) {
    GCTraceTime(Info, gc, phases) time("Sort Remembered Sets", timer);
    _old.sort(_workers, deadline);
  }
  return has_finished;
}

void NumaGenOldSchedule::abandon(const char* reason) {
  if (_old.phase() != Phase::Idle) {
    const bool is_marking = _old.phase() == Phase::Marking || _old.phase() == Phase::Scrubbing;
    log_info(gc)("%s abandoned: %s", is_marking ? "Concurrent marking" : "Evacuation", reason);
  } else {
    log_debug(gc, ergo)("Full pause: %s", reason);
  }
  // It would have taken longer still.
  if (_old.phase() == Phase::Marking && !is_requested(Universe::heap()->gc_cause())) {
    _pacer.record_marking(MAX2(_pacer.marking_seconds(), 2 * (os::elapsedTime() - _start_seconds)));
  }
  // This pause does all that a request can be for, but stop at a breakpoint.
  _request = _request == GCCause::_wb_breakpoint ? _request : GCCause::_no_gc;
  _wants_remark = false;
  _old.abandon();
}

void NumaGenOldSchedule::record_pause(double seconds_since_last, size_t tenured, bool has_collected_old) {
  _pacer.record_pause(seconds_since_last, tenured, _census->old_chunks, has_collected_old);
  _old.count_remembered();
}

// Half of the groups that need no sorting, since the others may be needed for other data.
size_t NumaGenOldSchedule::max_migrated_bytes() const {
  return MIN2(_sizing->goal().old_work_beside(0), MaxHeapSize) * (NumaGenBands::MaxSets / 2);
}

// While the scrubber is at work, the next pause may or may not be mixed. Room for it costs little, unlike a small eden.
NumaGenHeapSizing::Evacuation NumaGenOldSchedule::waiting_evacuation() const {
  NumaGenHeapSizing::Evacuation waiting = _old.collection_set().waiting();
  waiting.work = _old.phase() == Phase::Scrubbing ? 0 : waiting.work;
  waiting.headroom = _pacer.headroom(pacer_state());
  return waiting;
}
