// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenDirector.hpp"
#include "logging/log.hpp"
#include "logging/logStream.hpp"

#include <initializer_list>

using Request = NumaGenRequest;

// Of the pause goal, of which a young collection is planned to take half. A remark that cannot finish soon
// is better left to the concurrent markers.
static const double RemarkShare = 0.125;

// Pauses that only move data between nodes leave the program two thirds of the time.
static const double RestPerMigrationPause = 2;

// A running program can turn periodic collections on, and the machine's load can fall.
static const double MaxRestSeconds = 1;

// Only pauses start a marking, or help one. What is born old meanwhile may take this part of old data's room, and
// the square of it if the marking is due and waits only for pauses.
static const size_t PretenuringPausesPerCycle = 8;

// Under stress, later groups have to get their remembered sets from the copies of earlier ones, and from a sorting.
static const uint StressedSets = 6;
static const uint MaxStressedGroups = 2;

static const char* const StaleRule = "old data may have died while nothing was tenured";

NumaGenDirector::NumaGenDirector(const Settings& settings)
  : _settings(settings), _past(settings.sizing, settings.pacing) {}

bool NumaGenDirector::wants_early_pause(const NumaGenEarlyPausePolicy::State& state) const {
  const char* const rule = state.eden_budget == 0 ? nullptr : early().reason_to_pause(state);
  if (rule != nullptr) {
    log_debug(gc, ergo)(
        "Early pause: %s. Allocated %zuK, watched %zuK, eden %zuK of %zuK, survivors %zuK, old %zuK, "
        "thresholds %zuK and %zuK",
        rule, state.allocated / K, state.watched / K, state.eden / K, state.eden_budget / K, state.survivors / K,
        state.old / K, state.usage_threshold / K, state.collection_threshold / K);
  }
  return rule != nullptr;
}

bool NumaGenDirector::wants_live_data(const Snapshot& heap, Request request) const {
  return early().should_collect_old(heap.pools) && request != Request::YoungPause;
}

static size_t allocated_in(const NumaGenDirector::Snapshot& heap) {
  return MAX2(heap.eden, heap.pools.allocated);
}

const char* NumaGenDirector::rule_for_full(const Snapshot& heap, Request request, Attempt attempt) const {
  if (attempt != Attempt::None) {
    return "no room for an allocation";
  }
  if (request == Request::ExplicitFull || request == Request::MetadataFull) {
    return "a full pause was requested";
  }
  if (request == Request::YoungPause || request == Request::Breakpoint) {
    return nullptr;
  }
  if (sizing().is_out_of_room()) {
    return "old data has filled the heap";
  }
  return wants_live_data(heap, request) && !marks_concurrently() ? "live data may have passed a threshold" : nullptr;
}

static bool are_marks_free(NumaGenPhase phase) {
  return phase == NumaGenPhase::Idle || phase == NumaGenPhase::Evacuating;
}

bool NumaGenDirector::can_start_marking(const Snapshot& heap) const {
  return marks_concurrently() && are_marks_free(heap.phase) && !heap.is_controlled_by_test;
}

// A new marking drops the waiting groups, so only a request that someone is waiting for cuts an evacuation short.
Request NumaGenDirector::startable_request(const Snapshot& heap, NumaGenRequests requests) const {
  if (!are_marks_free(heap.phase)) {
    return Request::None;
  }
  if (requests.has(Request::Breakpoint) || heap.is_controlled_by_test) {
    return requests.has(Request::Breakpoint) ? Request::Breakpoint : Request::None;
  }
  for (const Request urgent : {Request::Explicit, Request::Metadata}) {
    if (requests.has(urgent)) {
      return urgent;
    }
  }
  for (const Request patient : {Request::Periodic, Request::Migration, Request::Stress}) {
    if (requests.has(patient) && heap.phase == NumaGenPhase::Idle) {
      return patient;
    }
  }
  return Request::None;
}

bool NumaGenDirector::is_marking_due(const Snapshot& heap) const {
  const NumaGenPacer::State state = _past.pacer_state();
  const bool is_due = pacer().should_start(state);
  log_debug(gc, ergo)(
      "Marking %s: old %zuK without %zuK to be reused, trigger %zuK. Live %zuK, limit %zuK, ceiling %zuK, tenuring "
      "%.1fM/s, marking %.3fms, "
      "runway %zuK",
      is_due ? "starts" : "waits", state.old / K, _past.reusable() / K, pacer().trigger(state) / K, state.live / K,
      state.limit / K, state.ceiling / K, pacer().tenured_per_second() / M, pacer().marking_seconds() * MILLIUNITS,
      pacer().runway() / K);
  return is_due;
}

const char* NumaGenDirector::rule_for_start(const Snapshot& heap, Request request, Request startable) const {
  if (startable != Request::None) {
    return "a marking was requested";
  }
  if (!can_start_marking(heap)) {
    return nullptr;
  }
  if (wants_live_data(heap, request)) {
    return "live data may have passed a threshold";
  }
  // Groups that only change node do not hold a marking up: room comes before locality.
  if (!heap.collection_set->frees_more() && is_marking_due(heap)) {
    return "old data has reached the trigger";
  }

  // Short pauses can take very long over an evacuation that frees little, so this does not wait for its end.
  return pacer().is_stale(sizing().lasting(), allocated_in(heap)) ? StaleRule : nullptr;
}

bool NumaGenDirector::should_clear_soft_references() const {
  const bool is_last_chance = pacer().is_last_chance(sizing().live());
  log_debug(gc, ergo)("Soft references are %s: live %zuK, runway %zuK",
                      is_last_chance ? "cleared" : "judged by their age", sizing().live() / K, pacer().runway() / K);
  return is_last_chance;
}

bool NumaGenDirector::must_help(const Snapshot& heap) const {
  return (sizing().crowding(heap.used) > 0 || early().is_warning_overdue(heap.pools)) && !heap.is_controlled_by_test;
}

const char* NumaGenDirector::rule_for_remark(const Snapshot& heap) const {
  if (heap.phase != NumaGenPhase::Marking) {
    return nullptr;
  }
  if (heap.pending.has(Request::Remark)) {
    return "the markers have run out of work";
  }
  return must_help(heap) ? "the markers need help" : nullptr;
}

uint NumaGenDirector::choose_groups(const Snapshot& heap) const {
  const NumaGenCollectionSet& set = *heap.collection_set;
  NumaGenCollectionSet::Allowance allowance = {};
  const NumaGenPauseGoal& goal = sizing().goal();
  allowance.work = goal.old_work_beside(heap.eden);
  allowance.urgent_work = static_cast<size_t>(static_cast<double>(MIN2(allowance.work, _settings.sizing.max_heap)) *
                                              goal.seconds_at(sizing().crowding(heap.used)) / goal.seconds());
  allowance.room = sizing().room_for_old_copies(heap.used);
  allowance.garbage = sizing().garbage_to_keep_up(heap.eden);
  allowance.groups = MIN2(heap.sorted_groups, _settings.is_stressed ? MaxStressedGroups : UINT_MAX);
  const uint count = set.count_within(allowance);

  const NumaGenHeapSizing::Evacuation sum = set.sum(count);
  log_debug(gc, ergo)(
      "Evacuating %u of %u groups: work %zuK of %zuK allowed, live %zuK with %zuK of room, garbage %zuK of %zuK wanted "
      "for a headroom of %zuK",
      count, set.count() - set.next(), sum.work / K, MIN2(allowance.work, _settings.sizing.max_heap) / K, sum.live / K,
      allowance.room / K, sum.garbage / K, allowance.garbage / K, pacer().headroom(_past.pacer_state()) / K);
  return count;
}

NumaGenPlan NumaGenDirector::plan_young(const Snapshot& heap, Request request) const {
  NumaGenPlan plan = {Kind::Young, "old data needs nothing"};
  plan.is_at_rest = _past.is_at_rest();
  plan.survivor_bytes = sizing().survivor_budget();
  plan.tenures_early = early().should_tenure_all(heap.pools);
  plan.remark_seconds = RemarkShare * sizing().goal().seconds();
  const double urgency = early().is_warning_overdue(heap.pools) ? 1 : sizing().crowding(heap.used);
  plan.helping_seconds =
      must_help(heap) ? NumaGenExperience::HelpingPauseShare * sizing().goal().seconds_at(urgency) : 0;

  // Any other request is among the pending ones, unless a pause has served it meanwhile.
  const bool is_own = request == Request::Periodic || request == Request::Stress;
  const Request startable = startable_request(heap, is_own ? heap.pending.with(request) : heap.pending);
  const char* const start_rule = rule_for_start(heap, request, startable);
  const char* const remark_rule = rule_for_remark(heap);

  // If markings keep dropping the groups, the sparsest must still get their pause.
  const bool is_first = heap.collection_set->next() == 0 && startable != Request::Breakpoint;
  if (heap.phase == NumaGenPhase::Evacuating && (start_rule == nullptr || is_first)) {
    plan.groups = choose_groups(heap);
    plan.lacks_room = plan.groups == 0;

    // The last pause has left all the room that it could, so waiting would only keep the next marking from starting.
    plan.ends_evacuation = plan.lacks_room && _past.has_lacked_room_for_groups();
  }

  if (plan.groups > 0) {
    plan.kind = Kind::Mixed;
    plan.rule = "groups are waiting";
  } else if (start_rule != nullptr) {
    plan.kind = Kind::Start;
    plan.rule = start_rule;
    plan.marking_request = startable;
    plan.is_on_suspicion = start_rule == StaleRule;
    plan.is_at_rest = startable == Request::Explicit || startable == Request::Periodic;
    plan.clears_soft_references = startable == Request::None && should_clear_soft_references();

    // Young objects count as alive, so whoever wants to see the dead ones gone needs them tenured first.
    plan.tenures_all = startable != Request::None || wants_live_data(heap, request);
  } else if (remark_rule != nullptr) {
    plan.kind = Kind::Remark;
    plan.rule = remark_rule;
  }
  plan.may_defer = plan.kind != Kind::Remark && _past.may_defer_cards();
  return plan;
}

NumaGenPlan NumaGenDirector::plan_pause(const Snapshot& heap, Request request, Attempt attempt) const {
  NumaGenPlan plan = {attempt == Attempt::Full ? Kind::LastResort : Kind::Full, rule_for_full(heap, request, attempt)};
  if (plan.rule == nullptr) {
    plan = plan_young(heap, request);
  } else {
    plan.is_at_rest = request == Request::ExplicitFull || request == Request::Explicit || request == Request::Periodic;
    plan.clears_soft_references =
        plan.kind == Kind::LastResort || (request == Request::Allocation && should_clear_soft_references());
  }

  LogStream log(Log(gc, ergo)::debug());
  if (log_is_enabled(Debug, gc, ergo)) {
    log.print(
        "Plan: %s, since %s. Phase %s, used %zuK, eden %zuK, old %zuK, young arrays %zuK, live %zuK, allocated %zuK. "
        "Request %s, pending",
        plan.title() + strlen("Pause "), plan.rule, numagen_name_of(heap.phase), heap.used / K, heap.eden / K,
        sizing().old() / K, sizing().large() / K, sizing().live() / K, allocated_in(heap) / K,
        numagen_name_of(request));
    heap.pending.print_on(&log);
    log.cr();
  }
  return plan;
}

NumaGenStep NumaGenDirector::choose_step(const Snapshot& heap, const Surroundings& surroundings) const {
  using Step = NumaGenStep::Kind;
  if (heap.phase == NumaGenPhase::Sorting) {
    return {Step::Sort, "the next band shares a remembered set"};
  }
  if (surroundings.has_surplus_memory) {
    return {Step::Shrink, "more is committed than the heap needs"};
  }
  const Request startable = startable_request(heap, heap.pending);
  if (startable != Request::None) {
    return {Step::Pause, "a marking was requested", startable};
  }

  const double rested = _past.seconds_since_pause(surroundings.now_seconds);
  const bool may_advance = can_start_marking(heap);
  const double until_periodic = surroundings.period_seconds - rested;
  if (surroundings.period_seconds != 0 && until_periodic <= 0 && !surroundings.is_machine_busy) {
    if (!marks_concurrently() || !surroundings.is_period_concurrent) {
      return {Step::Pause, "there has been no pause for a period", Request::ExplicitFull};
    }
    if (may_advance) {
      return {Step::Pause, "there has been no pause for a period", Request::Periodic};
    }
  }
  if (may_advance && _settings.is_stressed) {
    return {Step::Pause, "old data is under stress", Request::Stress};
  }

  // A migration that has yet to be marked for waits for the groups of an earlier marking.
  if (may_advance && heap.phase == NumaGenPhase::Evacuating &&
      (heap.pending.has(Request::Evacuation) || heap.pending.has(Request::Migration))) {
    const double rest = RestPerMigrationPause * _past.pause_seconds() - rested;
    return {rest > 0 ? Step::Rest : Step::Pause, "data is waiting to change node", Request::Evacuation, rest};
  }
  return {Step::Rest, "nothing is wanted", Request::None,
          until_periodic > 0 ? MIN2(until_periodic, MaxRestSeconds) : MaxRestSeconds};
}

NumaGenStep NumaGenDirector::plan_step(const Snapshot& heap, const Surroundings& surroundings) const {
  const NumaGenStep step = choose_step(heap, surroundings);
  if (step.kind != NumaGenStep::Kind::Rest) {
    log_debug(gc, ergo)("Step, since %s. Phase %s, request %s, %.3fms since the last pause", step.rule,
                        numagen_name_of(heap.phase), numagen_name_of(step.request),
                        _past.seconds_since_pause(surroundings.now_seconds) * MILLIUNITS);
  }
  return step;
}

NumaGenCollectionSet::Terms NumaGenDirector::terms(size_t old, uint workers) const {
  NumaGenCollectionSet::Terms terms = {};
  terms.seconds_per_work_byte = sizing().goal().seconds_per_old_byte() * workers;
  terms.shortfall = _past.is_at_rest() ? SIZE_MAX : pacer().shortfall(_past.pacer_state(old));
  terms.takes_all = _settings.is_stressed;
  terms.reuse = _past.is_at_rest() ? NumaGenReuseForecast::Outlook{} : _past.reuse().outlook();
  terms.room = static_cast<ssize_t>(_past.old_reach()) - static_cast<ssize_t>(old);
  terms.unused = pacer().unused_room(_past.pacer_state(old));

  // The eden gets the other half of a mixed pause.
  terms.group_work = _settings.is_stressed ? 0 : sizing().goal().old_work_beside(0) / 2;
  terms.sets = _settings.is_stressed ? StressedSets : NumaGenBands::MaxSets;
  return terms;
}

// Half of the groups that need no sorting, since the others may be needed for other data. Where the goal could be
// longer, more groups make up for it.
size_t NumaGenDirector::max_migrated_bytes() const {
  const NumaGenPauseGoal& goal = sizing().goal();
  const double groups =
      MIN2<double>(NumaGenBands::MaxSets * goal.seconds_at(1) / goal.seconds(), NumaGenBands::MaxGroups);
  return MIN2(goal.old_work_beside(0), _settings.sizing.max_heap) * static_cast<size_t>(groups / 2);
}

size_t NumaGenDirector::max_pretenured_bytes() const {
  const NumaGenPacer::State state = _past.pacer_state();
  const size_t step = (state.ceiling - MIN2(state.ceiling, state.live)) / PretenuringPausesPerCycle;
  return MAX2(pacer().headroom(state), _could_start_marking ? step / PretenuringPausesPerCycle : step);
}

size_t NumaGenDirector::max_pretenured_in_chunks() const {
  return MIN2(max_pretenured_bytes(), sizing().room_for_pretenuring());
}

NumaGenRequests NumaGenDirector::requests_after(const NumaGenPlan& plan, const Report& report,
                                                NumaGenRequests pending) {
  // A full pause does all that a request can be for, but stop at a breakpoint.
  if (plan.is_full()) {
    return pending.only(Request::Breakpoint);
  }

  // Those who wait need a marking that starts after they asked. For the others, one that is under way will do.
  if (plan.kind == Kind::Start) {
    pending = pending.without(Request::Breakpoint).without(Request::Explicit);
    pending = pending.without(Request::Metadata).without(Request::Evacuation);
  }
  if (report.has_finished_marking) {
    pending = pending.has(Request::Migration) ? pending.with(Request::Evacuation) : pending;
    pending = pending.without(Request::Metadata).without(Request::Migration);
  }
  return pending.without(Request::Remark);
}

void NumaGenDirector::record_pause(const NumaGenPlan& plan, const Report& report, const Snapshot& heap) {
  _could_start_marking = can_start_marking(heap);
  _past.record_pause(plan, report, heap);
}
