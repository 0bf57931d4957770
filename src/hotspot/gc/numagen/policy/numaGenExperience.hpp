// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENEXPERIENCE_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENEXPERIENCE_HPP

#include "gc/numagen/policy/numaGenHeapSizing.hpp"
#include "gc/numagen/policy/numaGenHeapState.hpp"
#include "gc/numagen/policy/numaGenPacer.hpp"
#include "gc/numagen/policy/numaGenPlan.hpp"
#include "gc/numagen/policy/numaGenRangeEconomy.hpp"

// What earlier pauses have shown. It feeds each one's report to the sizing, the pacer and the forecasts, and
// tells them what they need to know of each other. It sees only numbers.
class NumaGenExperience {
public:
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

  // The part of the goal in which a pause helps markers that are losing the race.
  static constexpr double HelpingPauseShare = 0.75;

private:
  NumaGenHeapSizing _sizing;
  NumaGenPacer _pacer;
  NumaGenEarlyPausePolicy _early;
  NumaGenReuseForecast _reuse;
  NumaGenRangeEconomy _ranges;
  size_t _reusable = 0;

  double _pause_seconds = 0;
  double _pause_end_seconds = 0;
  bool _has_lacked_room = false;

  // Of the last marking.
  double _start_seconds = 0;
  bool _is_at_rest = false;
  bool _has_unjudged_arrays = false;

  // Pauses leave the markers no more dirty cards than old data has. A program can dirty them faster than they are read.
  size_t _deferrable_bytes = 0;

  size_t old_in_use() const { return _sizing.lasting() - _reusable; }
  double helping_pauses(const NumaGenHeapState& heap) const;
  void record_cycle(const NumaGenPlan& plan, const Report& report);
  void record_reuse(const NumaGenPlan& plan, const Report& report, size_t growth, const NumaGenHeapState& heap);

public:
  NumaGenExperience(const NumaGenHeapSizing::Settings& sizing, const NumaGenPacer::Settings& pacing);

  // The state is from the pause's end.
  void record_pause(const NumaGenPlan& plan, const Report& report, const NumaGenHeapState& heap);
  void record_scrubbed(double now_seconds);

  NumaGenHeapSizing& sizing() { return _sizing; }
  const NumaGenHeapSizing& sizing() const { return _sizing; }
  const NumaGenPacer& pacer() const { return _pacer; }
  const NumaGenEarlyPausePolicy& early() const { return _early; }
  const NumaGenReuseForecast& reuse() const { return _reuse; }
  const NumaGenRangeEconomy& ranges() const { return _ranges; }

  // The garbage in old chunks that will be used again where it lies.
  size_t reusable() const { return _reusable; }

  // How far old chunks may grow by the end of a marking.
  size_t old_reach() const;

  NumaGenPacer::State pacer_state(size_t old) const;
  NumaGenPacer::State pacer_state() const { return pacer_state(old_in_use()); }

  // Of the last pause.
  double pause_seconds() const { return _pause_seconds; }
  double seconds_since_pause(double now_seconds) const { return now_seconds - _pause_end_seconds; }
  bool has_lacked_room_for_groups() const { return _has_lacked_room; }

  // Of the last marking.
  bool is_at_rest() const { return _is_at_rest; }
  bool may_defer_cards() const { return _deferrable_bytes > 0; }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENEXPERIENCE_HPP
