// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENDIRECTOR_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENDIRECTOR_HPP

#include "gc/numagen/base/numaGenPhase.hpp"
#include "gc/numagen/policy/numaGenCollectionSet.hpp"
#include "gc/numagen/policy/numaGenEarlyPausePolicy.hpp"
#include "gc/numagen/policy/numaGenHeapSizing.hpp"
#include "gc/numagen/policy/numaGenPacer.hpp"
#include "gc/numagen/policy/numaGenPlan.hpp"

// Decides every pause and every concurrent step. A plan follows from a snapshot, the requests, and what the pacer and
// the heap's sizing have learnt from earlier pauses. Planning changes nothing. It sees only numbers, and has no clock.
class NumaGenDirector : public CHeapObj<mtGC> {
public:
  struct Settings {
    NumaGenHeapSizing::Settings sizing;
    NumaGenPacer::Settings pacing;
    bool is_stressed = false; // Old data is marked and evacuated all the time.
  };

  // What has already been done for the request.
  enum class Attempt { None, Young, Full };

  struct Snapshot {
    NumaGenPhase phase;
    NumaGenRequests pending;
    const NumaGenCollectionSet* collection_set;
    uint sorted_groups = 0;
    size_t used = 0;
    size_t eden = 0;

    // WhiteBox tests stop a marking at its breakpoints, and then nothing else may start or advance one.
    bool is_controlled_by_test = false;

    NumaGenEarlyPausePolicy::State pools = {}; // What the program and its monitors can see. Not for a step.
  };

  // What only a step depends on.
  struct Surroundings {
    double now_seconds;
    bool has_surplus_memory = false;
    double period_seconds = 0; // Without a pause, after which old data is collected. Zero for never.
    bool is_period_concurrent = true;
    bool is_machine_busy = false;
  };

  struct Report {
    NumaGenHeapSizing::Pause pause;
    double end_seconds;
    NumaGenPhase phase_before;
    size_t tenured = 0;
    bool has_finished_marking = false;
    size_t live = 0;                 // Old data, if it has.
    size_t aged_large = 0;           // Young large objects that had outlived the pause before too.
    bool has_young_watchers = false; // New references with queues, whose referents a young pause may find dead.

    // Of a marking that has finished, as in NumaGenSurvivalCurve.
    NumaGenBytesByAge live_by_age = {};
    size_t max_counted_age = 0;

    NumaGenReuseForecast::Usage reuse = {};
  };

private:
  using Kind = NumaGenPlan::Kind;

  const Settings _settings;
  NumaGenHeapSizing _sizing;
  NumaGenPacer _pacer;
  NumaGenEarlyPausePolicy _early;
  NumaGenReuseForecast _reuse;
  size_t _reusable = 0;      // Of old chunks.
  double _pause_seconds = 0; // Of the last one.
  double _pause_end_seconds = 0;
  bool _has_lacked_room = false; // For any group, in the last pause.
  bool _could_start_marking = false;

  // Of the last marking.
  double _start_seconds = 0;
  bool _is_at_rest = false;
  bool _has_unjudged_arrays = false;

  // Pauses leave the markers no more dirty cards than old data has. A program can dirty them faster than they are read.
  size_t _deferrable_bytes = 0;

  size_t old_in_use() const { return _sizing.lasting() - _reusable; }
  size_t old_reach() const;
  NumaGenPacer::State pacer_state(size_t old) const;
  bool can_start_marking(const Snapshot& heap) const;
  NumaGenRequest startable_request(const Snapshot& heap, NumaGenRequests requests) const;
  bool is_marking_due(const Snapshot& heap) const;
  uint choose_groups(const Snapshot& heap) const;
  bool should_clear_soft_references() const;
  bool wants_live_data(const Snapshot& heap, NumaGenRequest request) const;
  double helping_pauses(const Snapshot& heap) const;
  bool must_help(const Snapshot& heap) const;

  // These return the name of the rule that applies, or null.
  const char* rule_for_full(const Snapshot& heap, NumaGenRequest request, Attempt attempt) const;
  const char* rule_for_start(const Snapshot& heap, NumaGenRequest request, NumaGenRequest startable) const;
  const char* rule_for_remark(const Snapshot& heap) const;

  NumaGenPlan plan_young(const Snapshot& heap, NumaGenRequest request) const;
  NumaGenStep choose_step(const Snapshot& heap, const Surroundings& surroundings) const;
  void record_cycle(const NumaGenPlan& plan, const Report& report);
  void record_reuse(const NumaGenPlan& plan, const Report& report, size_t growth, const Snapshot& heap);

public:
  explicit NumaGenDirector(const Settings& settings);

  bool marks_concurrently() const { return _settings.sizing.marks_concurrently; }
  const NumaGenHeapSizing& sizing() const { return _sizing; }

  // Whether a pause should come before the eden is full. Any thread may ask while it keeps pauses out.
  bool wants_early_pause(const NumaGenEarlyPausePolicy::State& state) const;

  NumaGenPlan plan_pause(const Snapshot& heap, NumaGenRequest request, Attempt attempt = Attempt::None) const;
  NumaGenStep plan_step(const Snapshot& heap, const Surroundings& surroundings) const;

  // For the choice of the collection set, in a remark that has left lasting data at this size before it frees any.
  NumaGenCollectionSet::Terms terms(size_t old, uint workers) const;

  // How much data the evacuation after one marking can take to other nodes within the pause goal.
  size_t max_migrated_bytes() const;

  // How much may be born old before the next pause has to look at old data.
  size_t max_pretenured_bytes() const;

  // The same if it takes fresh chunks. Zero means that it may not.
  size_t max_pretenured_in_chunks() const;

  // The requests that a pause leaves open.
  static NumaGenRequests requests_after(const NumaGenPlan& plan, const Report& report, NumaGenRequests pending);

  // The snapshot is from the pause's end.
  void record_pause(const NumaGenPlan& plan, const Report& report, const Snapshot& heap);
  void record_scrubbed(double now_seconds);

  // These are as in NumaGenHeapSizing.
  void set_soft_max_heap(size_t bytes) { _sizing.set_soft_max_heap(bytes); }
  void forgive_thrashing() { _sizing.forgive_thrashing(); }
  size_t choose_capacity(const NumaGenPlan& plan, double max_free_share) {
    return _sizing.choose_capacity(plan.is_at_rest, max_free_share);
  }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENDIRECTOR_HPP
