// SPDX-License-Identifier: GPL-2.0-only

#ifndef GTEST_GC_NUMAGEN_NUMAGENSIMULATEDHEAP_HPP
#define GTEST_GC_NUMAGEN_NUMAGENSIMULATEDHEAP_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/policy/numaGenDirector.hpp"

#include "numaGenSimulatedNoise.hpp"

// A heap of numbers that does what the director plans. Sizes are in bytes, and times in seconds.
class NumaGenSimulatedHeap {
public:
  struct Machine {
    size_t heap;
    double speed = 1;    // Of everything, in two-core machines.
    double slowdown = 1; // Of all threads, by busy neighbours.
    double goal_seconds = 0.2;
    double shortest_goal_seconds = DBL_MAX;
  };

  struct Load {
    double survival = 0;        // The share of the allocation that lives long.
    bool replaces = false;      // As much old data dies as is added, all over the heap.
    bool is_soft = false;       // What it adds is held by soft references.
    size_t in_flight = 0;       // Survives each pause, whatever the eden's size.
    size_t saturated_cards = 0; // The same for dirty cards.
    size_t lifetime = 0;        // All else dies when so much more has been allocated.
    bool is_born_old = false;   // Of what lives long.
    double range_fill = 1;      // The share of free ranges that its objects fill.
  };

  struct Tally {
    int pauses = 0;
    int full_pauses = 0;
    int markings = 0;
    int late_pauses = 0;
    size_t evacuated = 0;
    double longest_pause_seconds = 0;
    double paused_seconds = 0;
    double seconds = 0;
  };

private:
  using Kind = NumaGenPlan::Kind;
  using Phase = NumaGenPhase;
  using Attempt = NumaGenDirector::Attempt;

  static constexpr double AllocatedPerSecond = 2.0 * G;
  static constexpr double CopiedPerSecond = 1.0 * G;
  static constexpr double MarkedPerSecond = 1.0 * G; // By the markers. A pause's workers are twice as many.
  static constexpr double RootSeconds = 0.001;
  static constexpr double WaitSecondsPerSlowdown = 0.005;
  static const size_t RunCount = 256;

  const Machine _machine;
  NumaGenSimulatedNoise _noise;
  NumaGenDirector _director;
  NumaGenCollectionSet _set;
  NumaGenRequests _pending;
  Phase _phase = Phase::Idle;
  Load _load;
  Tally _tally;

  double _now = 0;
  double _last_end = 0;
  size_t _budget;
  size_t _eden = 0;
  size_t _allocated = 0;
  size_t _young_live = 0;
  size_t _live = 0;
  size_t _soft = 0; // The part of that which is softly held.
  size_t _dead = 0; // In whole chunks.
  size_t _scattered = 0;
  size_t _arrays = 0; // Large and young, with the dead ones.
  size_t _dead_arrays = 0;
  size_t _new_arrays = 0;
  size_t _ranges = 0;     // The part of the scattered garbage that can be allocated in.
  size_t _pretenured = 0; // The part of the eden that is old already.
  NumaGenReuseForecast::Usage _usage;

  // Of the marking.
  double _work_seconds = 0;  // Left in its phase.
  size_t _marking_start = 0; // In allocated bytes.
  size_t _counted_age = 0;
  size_t _doomed = 0;
  size_t _doomed_scattered = 0;
  bool _clears_soft = false;

  static size_t bytes(double value) { return static_cast<size_t>(value); }

  static NumaGenDirector::Settings settings_for(const Machine& machine) {
    NumaGenHeapSizing::Settings sizing = {};
    sizing.min_heap = sizing.initial_heap = sizing.max_heap = machine.heap;
    sizing.initial_eden = machine.heap / 3;
    sizing.max_eden = machine.heap / 2;
    sizing.open_chunks = 2 * NumaGenChunkBytes;
    sizing.survivor_ratio = 8;
    sizing.pause_share_goal = 0.01;
    sizing.pause_seconds_goal = machine.goal_seconds;
    sizing.shortest_pause_seconds_goal = machine.shortest_goal_seconds;
    sizing.marks_concurrently = true;
    return {sizing, {machine.heap, machine.heap / 100 * 45, true}};
  }

  size_t old() const { return _live + _dead + _scattered; }
  size_t used() const { return old() + _arrays + _eden - _pretenured; }
  size_t room() const { return _machine.heap - used(); }

  double seconds_for(size_t size, double per_second) {
    return static_cast<double>(size) / per_second / _machine.speed * _machine.slowdown * _noise.between(0.8, 1.25);
  }

  NumaGenDirector::Snapshot snapshot() const {
    return {_phase, _pending, &_set, _phase == Phase::Evacuating ? _set.count() - _set.next() : 0, used(), _eden};
  }

  // Spreads so many live bytes evenly up to that age.
  static void spread(NumaGenBytesByAge* live, size_t size, size_t max_age) {
    for (uint i = 0; NumaGenBytesByAge::start_of(i) < max_age; i++) {
      const size_t span = MIN2(max_age, NumaGenBytesByAge::end_of(i)) - NumaGenBytesByAge::start_of(i);
      live->bytes[i] += bytes(static_cast<double>(size) * static_cast<double>(span) / static_cast<double>(max_age));
    }
  }

  void clear_soft_references() {
    _live -= _soft;
    _dead += _soft;
    _soft = 0;
  }

  void start_marking(const NumaGenPlan& plan) {
    _set.clear();
    _phase = Phase::Marking;
    _clears_soft = plan.clears_soft_references;
    _work_seconds = seconds_for(_live - (_clears_soft ? _soft : 0), MarkedPerSecond);
    _counted_age = _allocated - _marking_start;
    _marking_start = _allocated;
    _doomed = _dead;
    _doomed_scattered = _scattered;
    _tally.markings++;
  }

  // The oldest chunks have lost the most.
  void finish_marking(NumaGenDirector::Report* report) {
    NumaGenCollectionSet::Terms terms = _director.terms(old() + _arrays, 1);
    if (_clears_soft) {
      _doomed += _soft;
      clear_soft_references();
    }
    _dead -= _doomed;
    terms.freed = _doomed;
    terms.shortfall -= MIN2(terms.shortfall, terms.freed);
    terms.garbage = _doomed_scattered;
    terms.marking_seconds = seconds_for(_live, MarkedPerSecond);

    NumaGenCollectionSet::Runs runs;
    const size_t chunks = MAX2<size_t>(1, (_live + _scattered) / RunCount / NumaGenChunkBytes);
    for (size_t i = 0; i < RunCount; i++) {
      const size_t size = chunks * NumaGenChunkBytes;
      runs.append({i * chunks, chunks, size - MIN2(size - 1, _doomed_scattered / RunCount / RunCount * (2 * i + 1))});
    }
    _set.choose(runs, terms);
    _usage.found = _doomed_scattered;
    _usage.listed = _ranges = _doomed_scattered - MIN2(_doomed_scattered, _set.waiting().garbage);
    report->has_finished_marking = true;
    report->live = old() - _doomed_scattered;
    report->max_counted_age = _counted_age;
    spread(&report->live_by_age, bytes(static_cast<double>(_counted_age) * _load.survival), _counted_age);
    spread(&report->live_by_age, _load.lifetime, _load.lifetime);
    _phase = Phase::Scrubbing;
    _work_seconds = seconds_for(_live, 4 * MarkedPerSecond);
  }

  void finish_scrubbing() {
    _director.record_scrubbed(_now);
    _phase = _set.is_empty() ? Phase::Idle : Phase::Evacuating;
  }

  void evacuate(const NumaGenPlan& plan, NumaGenHeapSizing::Pause* pause) {
    const NumaGenHeapSizing::Evacuation taken = _set.sum(plan.groups);
    _set.advance(plan.groups);
    _scattered -= MIN2(_scattered, taken.garbage);
    pause->old_work = taken.work;
    _tally.evacuated += taken.live;
    if (_phase == Phase::Evacuating && (_set.is_empty() || plan.ends_evacuation)) {
      _set.clear();
      _phase = Phase::Idle;
    }
  }

  void help_markers(const NumaGenPlan& plan, NumaGenDirector::Report* report) {
    NumaGenHeapSizing::Pause& pause = report->pause;
    const bool scrubs = _phase == Phase::Scrubbing && plan.helping_seconds > 0;
    if (plan.kind != Kind::Remark && !scrubs) {
      return;
    }
    pause.marking_seconds = MIN2(_work_seconds / 2, MAX2(plan.helping_seconds - pause.seconds, plan.remark_seconds));
    pause.seconds += pause.marking_seconds;
    _work_seconds -= 2 * pause.marking_seconds;
    if (_work_seconds <= 0 && scrubs) {
      finish_scrubbing();
    } else if (_work_seconds <= 0) {
      finish_marking(report);
    }
  }

  // Survivors without room stay where they are, with as much garbage between them as the eden had, up to a half.
  void collect_young(const NumaGenPlan& plan, NumaGenDirector::Report* report) {
    NumaGenHeapSizing::Pause& pause = report->pause;
    const size_t stranded = _young_live - MIN2(_young_live, room());
    const size_t holes = MIN2(stranded / 2, _eden - _young_live);
    pause.has_failed = stranded > 0;
    const size_t in_flight = MIN2(_eden, _load.in_flight);
    const size_t middle_aged = MIN2(_eden, _load.lifetime);
    const size_t dead_soon = _eden < _load.lifetime ? MIN2(middle_aged, room()) : 0;
    pause.copied = _young_live + in_flight + middle_aged;
    spread(&pause.first_copies, _young_live, _eden);
    spread(&pause.first_copies, in_flight, in_flight);
    spread(&pause.first_copies, middle_aged, middle_aged);
    pause.scanned = pause.saturated = _load.saturated_cards;
    report->tenured = _pretenured + _young_live + holes + dead_soon;
    tenure();
    _dead += dead_soon;
    _scattered += holes;
    evacuate(plan, &pause);

    const double seconds = seconds_for(pause.copied + pause.scanned + pause.old_work, CopiedPerSecond);
    const double wait = _noise.between(0, 2 * WaitSecondsPerSlowdown * (_machine.slowdown - 1));
    pause.tracing_seconds = seconds + wait;
    pause.waiting_seconds = pause.tracing_seconds - seconds / _machine.slowdown;
    pause.seconds = RootSeconds + pause.tracing_seconds;
    if (plan.kind == Kind::Start) {
      start_marking(plan);
    }
    help_markers(plan, report);
    _tally.late_pauses += pause.seconds > _machine.goal_seconds ? 1 : 0;
  }

  void tenure() {
    _live += _young_live;
    _soft += _load.is_soft ? _young_live : 0;
    if (_load.replaces) {
      _live -= _young_live;
      _scattered += _young_live;
    }
    _young_live = 0;
  }

  size_t max_pretenured() const {
    return _ranges != 0 ? _director.max_pretenured_bytes() : _director.max_pretenured_in_chunks();
  }

  void pretenure(size_t size) {
    const size_t passed = MIN2(_ranges, bytes(static_cast<double>(size) / _load.range_fill));
    const size_t reused = bytes(static_cast<double>(passed) * _load.range_fill);
    _ranges -= passed;
    _scattered -= MIN2(_scattered, reused);
    (_load.replaces ? _scattered : _live) += size;
    _pretenured += size;
    _usage.add({0, passed, reused});
  }

  void collect_full(const NumaGenPlan& plan, NumaGenDirector::Report* report) {
    tenure();
    if (plan.clears_soft_references) {
      clear_soft_references();
    }
    _dead = _scattered = _ranges = 0;
    _set.clear();
    _phase = Phase::Idle;
    report->pause.seconds = seconds_for(_live, CopiedPerSecond);
    _tally.full_pauses++;
  }

  Kind pause(NumaGenRequest request, Attempt attempt) {
    const NumaGenPlan plan = _director.plan_pause(snapshot(), request, attempt);
    NumaGenDirector::Report report = {};
    report.phase_before = _phase;
    report.pause.mutator_seconds = _now - _last_end;
    report.pause.eden = report.pause.allocated = _eden;
    report.pause.pretenured = _pretenured;
    report.reuse = _usage;
    _usage = {};
    if (plan.is_full()) {
      collect_full(plan, &report);
    } else {
      collect_young(plan, &report);
    }
    _eden = _pretenured = 0;
    _arrays -= _dead_arrays;
    report.aged_large = _arrays - MIN2(_arrays, _new_arrays);
    _new_arrays = 0;
    _dead_arrays = 0;

    report.end_seconds = _last_end = _now += report.pause.seconds;
    report.pause.used_after = used();
    report.pause.old_after = old();
    report.pause.large_after = _arrays;
    _director.record_pause(plan, report, snapshot());
    _pending = NumaGenDirector::requests_after(plan, report, _pending);
    _budget = MAX2(NumaGenChunkBytes, _director.sizing().eden_budget());
    _tally.pauses++;
    _tally.longest_pause_seconds = MAX2(_tally.longest_pause_seconds, report.pause.seconds);
    _tally.paused_seconds += report.pause.seconds;
    return plan.kind;
  }

  void make_room(size_t size) {
    Kind kind = pause(NumaGenRequest::Allocation, Attempt::None);
    while (room() < size) {
      guarantee(kind != Kind::LastResort, "the load does not fit in the heap");
      kind = pause(NumaGenRequest::Allocation, kind == Kind::Full ? Attempt::Full : Attempt::Young);
    }
  }

  void run_beside_program(double seconds) {
    _now += seconds;
    _work_seconds -= seconds;
    if (_phase == Phase::Marking && _work_seconds <= 0) {
      _work_seconds = 0;
      _pending = _pending.with(NumaGenRequest::Remark);
      pause(NumaGenRequest::Remark, Attempt::None);
    } else if (_phase == Phase::Scrubbing && _work_seconds <= 0) {
      finish_scrubbing();
    }
  }

public:
  NumaGenSimulatedHeap(const Machine& machine, unsigned int seed)
    : _machine(machine), _noise(seed), _director(settings_for(machine)), _budget(_director.sizing().eden_budget()) {}

  NumaGenSimulatedNoise& noise() { return _noise; }
  size_t live() const { return _live + _young_live; }

  // Since the last call.
  Tally take_tally() {
    Tally tally = _tally;
    tally.seconds = _now - tally.seconds;
    _tally = {};
    _tally.seconds = _now;
    return tally;
  }

  void allocate(size_t size, const Load& load) {
    _load = load;
    while (size > 0) {
      const bool is_pause_due = _pretenured != 0 && _pretenured >= max_pretenured();
      if (_eden >= _budget || room() < NumaGenChunkBytes || is_pause_due) {
        make_room(NumaGenChunkBytes);
      }
      const size_t part = MIN4(size, _budget - _eden, room(), _machine.heap / RunCount);
      size -= part;
      _eden += part;
      _allocated += part;
      const size_t lasting = bytes(static_cast<double>(part) * load.survival);
      if (load.is_born_old && max_pretenured() != 0) {
        pretenure(lasting);
      } else {
        _young_live += lasting;
      }
      run_beside_program(seconds_for(part, AllocatedPerSecond));
    }
  }

  // The newest data dies, all in one piece.
  void drop(size_t size) {
    const size_t young = MIN2(size, _young_live);
    _young_live -= young;
    _live -= size - young;
    _dead += size - young;
  }

  void allocate_array(size_t size) {
    if (_eden + size > _budget || room() < size) {
      make_room(size);
    }
    _arrays += size;
    _new_arrays += size;
    _budget -= MIN2(size, _budget - _eden);
    run_beside_program(seconds_for(size, AllocatedPerSecond));
  }

  void drop_array(size_t size) { _dead_arrays += size; }
};

#endif // GTEST_GC_NUMAGEN_NUMAGENSIMULATEDHEAP_HPP
