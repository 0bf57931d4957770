// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENDIRECTOR_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENDIRECTOR_HPP

#include "gc/numagen/policy/numaGenExperience.hpp"

// Decides every pause and every concurrent step. A plan follows from a snapshot, the requests, and what has been learnt
// from earlier pauses. Planning changes nothing. It sees only numbers, and has no clock.
class NumaGenDirector : public CHeapObj<mtGC> {
public:
  struct Settings {
    NumaGenHeapSizing::Settings sizing;
    NumaGenPacer::Settings pacing;
    bool is_stressed = false; // Old data is marked and evacuated all the time.
  };

  // What has already been done for the request.
  enum class Attempt { None, Young, Full };

  using Snapshot = NumaGenHeapState;
  using Report = NumaGenExperience::Report;

  // What only a step depends on.
  struct Surroundings {
    double now_seconds;
    bool has_surplus_memory = false;
    double period_seconds = 0; // Without a pause, after which old data is collected. Zero for never.
    bool is_period_concurrent = true;
    bool is_machine_busy = false;
  };

private:
  using Kind = NumaGenPlan::Kind;

  const Settings _settings;
  NumaGenExperience _past;
  bool _could_start_marking = false; // At the end of the last pause.

  const NumaGenPacer& pacer() const { return _past.pacer(); }
  const NumaGenEarlyPausePolicy& early() const { return _past.early(); }
  bool can_start_marking(const Snapshot& heap) const;
  NumaGenRequest startable_request(const Snapshot& heap, NumaGenRequests requests) const;
  bool is_marking_due(const Snapshot& heap) const;
  uint choose_groups(const Snapshot& heap) const;
  bool should_clear_soft_references() const;
  bool wants_live_data(const Snapshot& heap, NumaGenRequest request) const;
  bool must_help(const Snapshot& heap) const;

  // These return the name of the rule that applies, or null.
  const char* rule_for_full(const Snapshot& heap, NumaGenRequest request, Attempt attempt) const;
  const char* rule_for_start(const Snapshot& heap, NumaGenRequest request, NumaGenRequest startable) const;
  const char* rule_for_remark(const Snapshot& heap) const;

  NumaGenPlan plan_young(const Snapshot& heap, NumaGenRequest request) const;
  NumaGenStep choose_step(const Snapshot& heap, const Surroundings& surroundings) const;

public:
  explicit NumaGenDirector(const Settings& settings);

  bool marks_concurrently() const { return _settings.sizing.marks_concurrently; }
  const NumaGenHeapSizing& sizing() const { return _past.sizing(); }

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

  // It changes only as a marking starts.
  size_t min_range_bytes() const { return _past.ranges().min_bytes(); }

  // The requests that a pause leaves open.
  static NumaGenRequests requests_after(const NumaGenPlan& plan, const Report& report, NumaGenRequests pending);

  // The snapshot is from the pause's end.
  void record_pause(const NumaGenPlan& plan, const Report& report, const Snapshot& heap);
  void record_scrubbed(double now_seconds) { _past.record_scrubbed(now_seconds); }

  // These are as in NumaGenHeapSizing.
  void set_soft_max_heap(size_t bytes) { _past.sizing().set_soft_max_heap(bytes); }
  void forgive_thrashing() { _past.sizing().forgive_thrashing(); }
  size_t choose_capacity(const NumaGenPlan& plan, double max_free_share) {
    return _past.sizing().choose_capacity(plan.is_at_rest, max_free_share);
  }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENDIRECTOR_HPP
