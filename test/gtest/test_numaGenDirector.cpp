// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/policy/numaGenDirector.hpp"

#include "unittest.hpp"

// A heap of 1,000 MB, whose first marking is due at 450.
class NumaGenDirectorTest : public ::testing::Test {
protected:
  using Attempt = NumaGenDirector::Attempt;
  using Kind = NumaGenPlan::Kind;
  using Phase = NumaGenPhase;
  using Request = NumaGenRequest;
  using Step = NumaGenStep::Kind;

  static NumaGenDirector::Settings settings(bool marks_concurrently = true) {
    NumaGenHeapSizing::Settings sizing = {};
    sizing.initial_heap = sizing.max_heap = 1000 * M;
    sizing.initial_eden = sizing.max_eden = 100 * M;
    sizing.survivor_ratio = 8;
    sizing.pause_seconds_goal = 0.2;
    sizing.marks_concurrently = marks_concurrently;
    return {sizing, {1000 * M, 450 * M, true}};
  }

  NumaGenDirector _director{settings()};
  NumaGenCollectionSet _set;
  NumaGenDirector::Snapshot _heap = {Phase::Idle, {}, &_set};

  NumaGenPlan plan(Request request = Request::Allocation, Attempt attempt = Attempt::None) const {
    return _director.plan_pause(_heap, request, attempt);
  }

  NumaGenStep step(const NumaGenDirector::Surroundings& surroundings = {100}) const {
    return _director.plan_step(_heap, surroundings);
  }

  void post(Request request) { _heap.pending = _heap.pending.with(request); }

  // It takes a tenth of a second, and ends after one.
  void end_pause(const NumaGenPlan& done, size_t old, bool has_finished_marking = false) {
    NumaGenDirector::Report report = {{0.1, 0.9, 0, 0, old, old}, 1, _heap.phase, 0, has_finished_marking, old};
    _director.record_pause(done, report, _heap);
    _heap.pending = NumaGenDirector::requests_after(done, report, _heap.pending);
    _heap.used = old;
  }

  void let_groups_wait() {
    NumaGenCollectionSet::Runs runs;
    for (size_t i = 0; i < 640; i++) {
      runs.append({i, 1, NumaGenChunkBytes / 2});
    }
    _set.choose(runs, {0, 0, 1e-9, SIZE_MAX, false});
    _heap.phase = Phase::Evacuating;
    _heap.sorted_groups = 1;
  }
};

#define EXPECT_KIND(expected, planned) EXPECT_TRUE((planned).kind == (expected)) << (planned).rule

TEST_F(NumaGenDirectorTest, an_allocation_gets_ever_harder_pauses) {
  EXPECT_KIND(Kind::Young, plan());
  EXPECT_KIND(Kind::Full, plan(Request::Allocation, Attempt::Young));
  EXPECT_FALSE(plan(Request::Allocation, Attempt::Young).clears_soft_references);
  EXPECT_KIND(Kind::LastResort, plan(Request::Allocation, Attempt::Full));
  EXPECT_TRUE(plan(Request::Allocation, Attempt::Full).clears_soft_references);
}

TEST_F(NumaGenDirectorTest, pretenuring_leaves_time_for_a_marking_and_stops_before_a_full_pause) {
  end_pause(plan(), 100 * M);
  EXPECT_EQ(350 * M, _director.max_pretenured_in_chunks()) << "up to the trigger";
  end_pause(plan(), 500 * M);
  EXPECT_EQ(750 * M / 64, _director.max_pretenured_in_chunks()) << "only a pause can start the marking";
  _heap.phase = Phase::Marking;
  end_pause(plan(), 500 * M);
  EXPECT_EQ(750 * M / 8, _director.max_pretenured_in_chunks());
  end_pause(plan(), 800 * M);
  EXPECT_NEAR(44, static_cast<double>(_director.max_pretenured_in_chunks()) / M, 1);
  end_pause(plan(), 850 * M);
  EXPECT_EQ(0U, _director.max_pretenured_in_chunks());
  EXPECT_EQ(750 * M / 8, _director.max_pretenured_bytes()) << "free ranges take no room";
  EXPECT_FALSE(plan().is_full());
}

TEST_F(NumaGenDirectorTest, only_a_test_gets_a_young_pause_in_a_full_heap) {
  end_pause(plan(), 990 * M);
  EXPECT_KIND(Kind::Full, plan());
  EXPECT_KIND(Kind::Full, plan(Request::Remark));
  EXPECT_FALSE(plan(Request::YoungPause).is_full());
  EXPECT_FALSE(plan(Request::Breakpoint).is_full());
}

TEST_F(NumaGenDirectorTest, only_a_collection_that_no_shortage_calls_for_is_at_rest) {
  EXPECT_TRUE(plan(Request::ExplicitFull).is_at_rest);
  EXPECT_KIND(Kind::Full, plan(Request::MetadataFull));
  EXPECT_FALSE(plan(Request::MetadataFull).is_at_rest);
  EXPECT_TRUE(plan(Request::Periodic).is_at_rest);
  post(Request::Metadata);
  EXPECT_FALSE(plan().is_at_rest);
  post(Request::Explicit);
  end_pause(plan(), 0);
  _heap.phase = Phase::Marking;
  EXPECT_TRUE(plan().is_at_rest) << "nor are the pauses that follow its start";
}

TEST_F(NumaGenDirectorTest, a_marking_starts_at_the_trigger_unless_a_test_is_in_control) {
  end_pause(plan(), 440 * M);
  EXPECT_KIND(Kind::Young, plan());
  end_pause(plan(), 510 * M);
  EXPECT_KIND(Kind::Start, plan());
  EXPECT_FALSE(plan().tenures_all);

  _heap.is_controlled_by_test = true;
  post(Request::Explicit);
  EXPECT_KIND(Kind::Young, plan());
  EXPECT_KIND(Step::Rest, step());
  post(Request::Breakpoint);
  EXPECT_KIND(Kind::Start, plan());
  EXPECT_TRUE(plan().tenures_all);
}

TEST_F(NumaGenDirectorTest, a_threshold_gets_a_marking_or_else_a_full_pause) {
  _heap.pools.old = _heap.pools.collection_threshold = 100 * M;
  EXPECT_KIND(Kind::Start, plan());
  EXPECT_TRUE(plan().tenures_all);
  EXPECT_KIND(Kind::Full, NumaGenDirector(settings(false)).plan_pause(_heap, Request::Allocation));
}

TEST_F(NumaGenDirectorTest, a_remark_comes_when_the_markers_are_done_or_losing) {
  _heap.phase = Phase::Marking;
  EXPECT_KIND(Kind::Young, plan());
  post(Request::Remark);
  EXPECT_KIND(Kind::Remark, plan());
  EXPECT_EQ(0, plan().helping_seconds);
  end_pause(plan(), 700 * M);
  EXPECT_KIND(Kind::Young, plan());
  end_pause(plan(), 800 * M);
  EXPECT_KIND(Kind::Remark, plan());
  EXPECT_GT(plan().helping_seconds, 0);
}

TEST_F(NumaGenDirectorTest, a_marking_under_way_serves_only_those_who_do_not_wait) {
  _heap.phase = Phase::Marking;
  for (const Request request : {Request::Explicit, Request::Metadata, Request::Migration, Request::Breakpoint}) {
    post(request);
  }
  end_pause(plan(), 0, true /* has_finished_marking */);
  EXPECT_TRUE(_heap.pending.has(Request::Explicit) && _heap.pending.has(Request::Evacuation));
  EXPECT_FALSE(_heap.pending.has(Request::Metadata) || _heap.pending.has(Request::Migration));
  end_pause(plan(Request::ExplicitFull), 0);
  EXPECT_FALSE(_heap.pending.has(Request::Explicit) || _heap.pending.has(Request::Evacuation));
  EXPECT_TRUE(_heap.pending.has(Request::Breakpoint));
}

TEST_F(NumaGenDirectorTest, an_urgent_request_lets_only_the_first_groups_have_their_pause) {
  let_groups_wait();
  post(Request::Explicit);
  EXPECT_KIND(Kind::Mixed, plan());
  _set.advance(1);
  EXPECT_KIND(Kind::Start, plan());
}

TEST_F(NumaGenDirectorTest, a_migration_sees_the_evacuation_through_with_rests) {
  let_groups_wait();
  _set.advance(1);
  end_pause(plan(), 0);
  EXPECT_KIND(Step::Rest, step());
  post(Request::Migration);
  EXPECT_KIND(Step::Rest, step({1.15}));
  EXPECT_NEAR(0.05, step({1.15}).rest_seconds, 1e-9);
  EXPECT_KIND(Step::Pause, step({1.25}));
  EXPECT_KIND(Kind::Mixed, plan(step({1.25}).request));
}

TEST_F(NumaGenDirectorTest, an_evacuation_ends_when_two_pauses_have_lacked_room) {
  let_groups_wait();
  _heap.used = 1000 * M;
  const NumaGenPlan first = plan();
  EXPECT_KIND(Kind::Young, first);
  EXPECT_FALSE(first.ends_evacuation);
  end_pause(first, 0);
  _heap.used = 1000 * M;
  EXPECT_TRUE(plan().ends_evacuation);
}

TEST_F(NumaGenDirectorTest, a_period_without_a_pause_brings_one_unless_the_machine_is_busy) {
  end_pause(plan(), 0);
  EXPECT_NEAR(0.5, step({10.5, false, 10}).rest_seconds, 1e-9);
  EXPECT_TRUE(step({11, false, 10}).request == Request::Periodic);
  EXPECT_TRUE(step({11, false, 10, false /* is_period_concurrent */}).request == Request::ExplicitFull);
  EXPECT_KIND(Step::Rest, step({11, false, 10, true, true /* is_machine_busy */}));
}

TEST_F(NumaGenDirectorTest, sorting_comes_before_shrinking_and_that_before_requests) {
  post(Request::Explicit);
  EXPECT_KIND(Step::Pause, step());
  EXPECT_KIND(Step::Shrink, step({0, true /* has_surplus_memory */}));
  _heap.phase = Phase::Sorting;
  EXPECT_KIND(Step::Sort, step({0, true}));
}

TEST_F(NumaGenDirectorTest, young_arrays_count_as_alive_only_if_they_outlive_the_pause_after_the_remark) {
  NumaGenDirector::Report report = {{0.1, 0.9, 0, 0, 600 * M, 100 * M}, 1, Phase::Marking, 0, true, 100 * M, 500 * M};
  report.pause.large_after = 500 * M;
  _director.record_pause(plan(), report, _heap);
  EXPECT_EQ(100 * M, _director.sizing().live());

  report.has_finished_marking = false;
  report.aged_large = 200 * M;
  for (int i = 0; i < 2; i++) {
    _director.record_pause(plan(), report, _heap);
    EXPECT_EQ(300 * M, _director.sizing().live());
  }
}

TEST_F(NumaGenDirectorTest, young_arrays_are_suspected_too_since_their_holders_may_have_died) {
  NumaGenDirector::Report report = {{0.1, 0.9, 0, 0, 310 * M, 10 * M}, 1, Phase::Idle};
  report.pause.large_after = 300 * M;
  _director.record_pause(plan(), report, _heap);
  EXPECT_KIND(Kind::Young, plan());
  _heap.pools.allocated = 2 * G;
  EXPECT_TRUE(plan().is_on_suspicion);
}

TEST_F(NumaGenDirectorTest, pauses_defer_no_more_cards_than_old_data_has) {
  post(Request::Explicit);
  end_pause(plan(), 100 * M);
  _heap.phase = Phase::Marking;
  for (int i = 0; i < 2; i++) {
    EXPECT_TRUE(plan().may_defer);
    NumaGenDirector::Report report = {{0.1, 0.9, 0, 0, 100 * M, 100 * M}, 1, Phase::Marking};
    report.pause.scanned = 50 * M;
    _director.record_pause(plan(), report, _heap);
  }
  EXPECT_FALSE(plan().may_defer);
}

TEST_F(NumaGenDirectorTest, longer_ranges_are_chosen_as_a_marking_starts_and_void_the_forecast_of_reuse) {
  NumaGenDirector::Report report = {{0.01, 0.1, 100 * M, 0, 400 * M, 400 * M}, 1, Phase::Marking, 0, true, 200 * M};
  _director.record_pause({Kind::Remark}, report, _heap);

  report.has_finished_marking = false;
  report.reuse.found = 200 * M;
  report.pause.pretenured = 100 * M;
  report.reuse.squares = 100.0 * M * 100 * M;
  _director.record_pause({Kind::Young}, report, _heap);
  EXPECT_EQ(128U, _director.min_range_bytes());
  EXPECT_EQ(1, _director.terms(400 * M, 1).reuse.yield);

  _director.record_pause({Kind::Start}, report, _heap);
  EXPECT_EQ(512U, _director.min_range_bytes());
  EXPECT_EQ(0, _director.terms(400 * M, 1).reuse.yield);
}

TEST_F(NumaGenDirectorTest, a_requested_first_marking_evacuates_as_if_no_room_were_left) {
  end_pause(plan(), 510 * M);
  end_pause(plan(), 510 * M);
  EXPECT_EQ(240 * M, _director.terms(510 * M, 1).unused) << "growth has started this one";
  post(Request::Metadata);
  end_pause(plan(), 510 * M);
  EXPECT_EQ(0U, _director.terms(510 * M, 1).unused);
}
