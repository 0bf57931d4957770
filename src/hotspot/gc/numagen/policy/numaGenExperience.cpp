// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenExperience.hpp"

NumaGenExperience::NumaGenExperience(const NumaGenHeapSizing::Settings& sizing, const NumaGenPacer::Settings& pacing)
  : _sizing(sizing), _pacer(pacing), _early({sizing.max_heap, sizing.max_eden}), _reuse(sizing.max_heap) {}

size_t NumaGenExperience::old_reach() const {
  return MIN2(_sizing.old_ceiling(), _sizing.old_limit() + _pacer.runway());
}

NumaGenPacer::State NumaGenExperience::pacer_state(size_t old) const {
  return {old, _sizing.live(), _sizing.old_limit(), _sizing.old_ceiling()};
}

static NumaGenPacer::Cause cause_of(const NumaGenPlan& start) {
  if (start.is_on_suspicion) {
    return NumaGenPacer::Cause::Suspicion;
  }
  return start.tenures_all ? NumaGenPacer::Cause::Request : NumaGenPacer::Cause::Growth;
}

void NumaGenExperience::record_cycle(const NumaGenPlan& plan, const Report& report) {
  const double start_seconds = report.end_seconds - report.pause.seconds;
  if (plan.kind == NumaGenPlan::Kind::Start) {
    _sizing.record_marking_start();
    _start_seconds = start_seconds;
    _is_at_rest = plan.is_at_rest;
    _deferrable_bytes = report.pause.old_after;
    _pacer.record_start(cause_of(plan));
  } else if (plan.is_full() && !plan.is_at_rest && report.phase_before == NumaGenPhase::Marking) {
    _pacer.record_lost_race(start_seconds - _start_seconds);
  }
  _deferrable_bytes -= MIN2(_deferrable_bytes, report.pause.scanned);
  _has_lacked_room = plan.lacks_room && !plan.ends_evacuation;
}

void NumaGenExperience::record_reuse(const NumaGenPlan& plan, const Report& report, size_t growth,
                                     const NumaGenHeapState& heap) {
  const size_t coming = heap.collection_set->waiting().garbage;
  _reuse.record_pause(report.reuse, growth, report.pause.pretenured, report.pause.eden);
  _ranges.record_pause(report.pause.pretenured, report.reuse.squares, report.pause.mutator_seconds);
  if (plan.kind == NumaGenPlan::Kind::Start && _ranges.choose()) {
    _reuse.forget_found_share();
  }
  if (plan.is_full()) {
    _reuse.start_cycle(0, 0);
  } else if (report.has_finished_marking) {
    _reuse.start_cycle(_sizing.old() - MIN2(_sizing.old(), report.live), coming);
  }
  const size_t room = old_reach() + coming;
  const size_t free = room - MIN2(room, _sizing.lasting());
  _reusable = MIN2(_sizing.old(), _reuse.reusable(free, heap.phase == NumaGenPhase::Scrubbing));
}

// If a marking is due and no evacuation will last through it, the room has to. One that has outlasted its estimate is
// taken to be half done, as one that has lost the race is.
double NumaGenExperience::helping_pauses(const NumaGenHeapState& heap) const {
  const double whole = _pacer.marking_seconds();
  const double elapsed = _pause_end_seconds - _start_seconds;
  const bool is_under_way = heap.phase == NumaGenPhase::Marking || heap.phase == NumaGenPhase::Scrubbing;
  const double left = elapsed < whole ? whole - elapsed : elapsed;
  const bool needs_next = (heap.phase == NumaGenPhase::Scrubbing || heap.phase == NumaGenPhase::Idle) &&
                          heap.collection_set->waiting().garbage < _pacer.runway() &&
                          _pacer.should_start(pacer_state());
  return ((is_under_way ? left : 0) + (needs_next ? whole : 0)) / (HelpingPauseShare * _sizing.goal().seconds_at(1));
}

void NumaGenExperience::record_pause(const NumaGenPlan& plan, const Report& report, const NumaGenHeapState& heap) {
  _pause_seconds = report.pause.seconds;
  _pause_end_seconds = report.end_seconds;
  record_cycle(plan, report);
  if (report.has_finished_marking) {
    _early.record_marking(heap.pools.old);
    _sizing.record_ages(report.live_by_age, report.max_counted_age);
    _sizing.record_collection_set(heap.collection_set->waiting().live);
  }
  _early.record_pause(heap.pools.old, plan.is_full(), report.has_young_watchers);

  const NumaGenHeapSizing::Pause& pause = report.pause;
  const size_t lasting_growth = report.tenured + pause.large_after - MIN2(pause.large_after, _sizing.large());
  const size_t uncollected = _sizing.lasting() + lasting_growth;
  if (plan.is_full()) {
    _sizing.record_full(pause, plan.is_at_rest);
  } else {
    _sizing.record_young(pause);
  }

  // Dead old objects keep young arrays through the remark. Only the pause after it shows which of those are alive.
  if (report.has_finished_marking) {
    _sizing.record_live(report.live);
  } else if (_has_unjudged_arrays && !plan.is_full() && report.aged_large != 0) {
    _sizing.record_live(_sizing.live() + report.aged_large);
    _pacer.record_not_dead(report.aged_large);
  }
  _has_unjudged_arrays = report.has_finished_marking;
  record_reuse(plan, report, lasting_growth, heap);

  const bool has_collected_old = plan.is_full() || report.has_finished_marking;
  _pacer.record_pause(pause.mutator_seconds + pause.seconds, lasting_growth, old_in_use(), has_collected_old);
  _pacer.record_allocation(MAX2(pause.eden, pause.allocated), report.tenured);
  if (has_collected_old) {
    _pacer.record_collection(uncollected - MIN2(uncollected, _sizing.live()));
  }

  // While the scrubber is at work, the next pause may or may not be mixed. Room for it costs little, unlike a small
  // eden.
  NumaGenHeapSizing::Evacuation waiting = heap.collection_set->waiting();
  waiting.work = heap.phase == NumaGenPhase::Scrubbing ? 0 : waiting.work;
  waiting.headroom = _pacer.headroom(pacer_state());
  _sizing.set_evacuation(waiting);
  _sizing.set_helping_pauses(helping_pauses(heap));
}

void NumaGenExperience::record_scrubbed(double now_seconds) {
  _pacer.record_marking(now_seconds - _start_seconds);
}
