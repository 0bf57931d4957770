// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenLegacies.hpp"
#include "gc/numagen/local/numaGenLocalCosts.hpp"
#include "gc/numagen/local/numaGenLocalPolicy.hpp"

#include "unittest.hpp"

class NumaGenLocalPolicyTest : public ::testing::Test {
protected:
  using Kind = NumaGenLocalKind;
  using Mode = NumaGenLocalPolicy::Mode;
  using Verdict = NumaGenLocalPolicy::Verdict;

  NumaGenLocalPolicy::Settings _settings{Mode::Adaptive, 4 * M, 16 * M, 0};
  NumaGenLocalPolicy _policy{_settings};

  static constexpr double Milli = 1e6;

  // Sixteen megabytes in ten milliseconds, of which so many percent are published.
  static NumaGenLocalPeriod period(uint percent, double collection_millis, double publication_millis) {
    NumaGenLocalPeriod result = {{}, 10 * Milli, collection_millis * Milli, publication_millis * Milli, 0};
    result.work.local_allocated_bytes = 16 * M;
    result.work.published_bytes = 16 * M * percent / 100;
    result.work.died_locally_bytes = 16 * M - result.work.published_bytes;
    return result;
  }

  Verdict review(const NumaGenLocalPeriod& period, bool has_room = true) { return _policy.review(period, has_room); }

  static const int Never = 1000;

  int reviews_until_opt_out(const NumaGenLocalPeriod& period) {
    int count = 1;
    while (count < Never && review(period, false /* has_room */) != Verdict::OptOut) {
      count++;
    }
    return count;
  }

  // Returns the wait.
  size_t lose(uint64_t total_bytes) {
    EXPECT_LT(reviews_until_opt_out(period(100, 0, 5)), int(Never));
    return _policy.record_opt_out(total_bytes);
  }
};

TEST_F(NumaGenLocalPolicyTest, nursery_is_half_of_the_free_space) {
  EXPECT_EQ(2 * M, _policy.nursery_bytes(0));
  EXPECT_EQ(3 * M / 2, _policy.nursery_bytes(1 * M));
  EXPECT_EQ(1 * M, _policy.nursery_bytes(100 * M));
}

TEST_F(NumaGenLocalPolicyTest, major_when_live_retained_data_is_large_or_costly) {
  _policy.record_collection(Kind::Minor, 100, 1 * M);
  EXPECT_EQ(Kind::Minor, _policy.next_collection(2 * M));
  EXPECT_EQ(Kind::Major, _policy.next_collection(2 * M + 1));
  _policy.record_collection(Kind::Minor, 10000, 200 * K);
  EXPECT_EQ(Kind::Major, _policy.next_collection(256 * K));
}

TEST_F(NumaGenLocalPolicyTest, dead_retained_data_promotes_nothing) {
  _policy.record_collection(Kind::Minor, 100, 2 * K);
  EXPECT_EQ(Kind::Minor, _policy.next_collection(1 * M));
  EXPECT_EQ(Kind::CompactingMinor, _policy.next_collection(3 * M));
}

TEST_F(NumaGenLocalPolicyTest, stress_runs_every_kind_of_collection) {
  _settings.stress_interval = 512;
  EXPECT_EQ(512U, _policy.nursery_bytes(0));
  for (int collection = 1; collection <= 24; collection++) {
    const Kind kind = _policy.next_collection(0);
    EXPECT_EQ(collection % 8 == 0, kind == Kind::Major);
    EXPECT_EQ(collection % 8 == 4, kind == Kind::CompactingMinor);
    _policy.record_collection(kind, 0, 0);
  }
}

TEST_F(NumaGenLocalPolicyTest, a_thread_earns_its_heap) {
  EXPECT_FALSE(_policy.wants_local_heap(4 * M - 1));
  EXPECT_TRUE(_policy.wants_local_heap(4 * M));
  _settings.mode = Mode::Never;
  EXPECT_FALSE(_policy.wants_local_heap(100 * G));
  _settings.mode = Mode::Always;
  EXPECT_TRUE(_policy.wants_local_heap(0));
}

TEST_F(NumaGenLocalPolicyTest, only_a_busy_thread_returns_after_a_pause) {
  _policy.record_surrender(100 * M, 50 * M);
  EXPECT_TRUE(_policy.wants_local_heap(100 * M));
  _policy.record_surrender(100 * M, 10 * K);
  EXPECT_FALSE(_policy.wants_local_heap(101 * M));
}

TEST_F(NumaGenLocalPolicyTest, a_profiled_thread_retries_sooner) {
  for (int i = 0; i < 8; i++) {
    _policy.record_opt_out(1 * G);
  }
  EXPECT_FALSE(_policy.wants_local_heap(2 * G, false /* is_profiled */));
  EXPECT_FALSE(_policy.wants_local_heap(1 * G + 255 * M, true /* is_profiled */));
  EXPECT_TRUE(_policy.wants_local_heap(1 * G + 256 * M, true /* is_profiled */));
}

TEST_F(NumaGenLocalPolicyTest, the_heap_follows_only_a_thread_that_has_settled) {
  const uint wandering[] = {1, 1, 1, 0, 1, 2, 1, 2, 1, 2, 2, 2};
  for (const uint node : wandering) {
    EXPECT_FALSE(_policy.should_move(0, node));
  }
  EXPECT_TRUE(_policy.should_move(0, 2));
  EXPECT_FALSE(_policy.should_move(2, 2));
  EXPECT_FALSE(_policy.should_move(2, 0));
}

TEST_F(NumaGenLocalPolicyTest, only_a_thread_that_was_busy_lately_regains_data) {
  _policy.record_pause(1 * M);
  EXPECT_FALSE(_policy.wants_to_regain(1 * M));
  for (int pause = 0; pause < 6; pause++) {
    _policy.record_pause(10 * M);
    EXPECT_EQ(pause < 4, _policy.wants_to_regain(10 * M));
  }
  _policy.record_activity();
  EXPECT_TRUE(_policy.wants_to_regain(10 * M));
  _settings.mode = Mode::Never;
  EXPECT_FALSE(_policy.wants_to_regain(10 * M));
}

TEST_F(NumaGenLocalPolicyTest, a_pause_cuts_short_only_a_wait_that_public_data_may_have_caused) {
  _policy.record_entry(false /* has_regained */);
  lose(10 * M);
  _policy.record_pause(20 * M);
  EXPECT_TRUE(_policy.wants_to_regain(20 * M));

  _policy.record_entry(true /* has_regained */);
  const size_t wait = lose(30 * M);
  _policy.record_pause(40 * M);
  EXPECT_FALSE(_policy.wants_to_regain(40 * M));
  EXPECT_TRUE(_policy.wants_to_regain(30 * M + wait));
}

TEST_F(NumaGenLocalPolicyTest, a_trial_loses_two_milliseconds_and_one_period) {
  EXPECT_EQ(1, reviews_until_opt_out(period(15, 0, 2.5)));
  _policy.record_opt_out(0);
  EXPECT_EQ(3, reviews_until_opt_out(period(15, 0, 1)));
}

TEST_F(NumaGenLocalPolicyTest, a_thread_that_has_done_well_sits_out_a_bad_phase_up_to_a_limit) {
  EXPECT_EQ(int(Never), reviews_until_opt_out(period(0, 0.1, 0)));
  EXPECT_NEAR(50, reviews_until_opt_out(period(15, 0, 1.3)), 1);
}

TEST_F(NumaGenLocalPolicyTest, the_less_escapes_the_more_a_heap_may_cost) {
  const auto keeps_heap = [&](uint percent, double millis) {
    _policy.record_opt_out(0);
    return reviews_until_opt_out(period(percent, 0, millis)) == Never;
  };
  EXPECT_TRUE(keeps_heap(0, 0.8));
  EXPECT_FALSE(keeps_heap(0, 0.9));
  EXPECT_FALSE(keeps_heap(3, 0.8));
  EXPECT_TRUE(keeps_heap(3, 0.6));
  EXPECT_FALSE(keeps_heap(12, 0.6));
  EXPECT_TRUE(keeps_heap(12, 0.2));
  EXPECT_FALSE(keeps_heap(30, 0));
}

TEST_F(NumaGenLocalPolicyTest, dear_pauses_pay_for_a_heap_as_far_as_it_spares_the_eden) {
  NumaGenLocalPeriod tight = period(12, 1, 1);
  tight.pause_per_byte = 0.2;
  EXPECT_EQ(int(Never), reviews_until_opt_out(tight));
  tight.work.handed_over_bytes = 12 * M;
  EXPECT_LT(reviews_until_opt_out(tight), int(Never));
}

TEST_F(NumaGenLocalPolicyTest, an_opt_out_has_a_reason_until_the_next_try) {
  const auto reason_for = [&](const NumaGenLocalPeriod& losing) {
    _policy.record_entry(false /* has_regained */);
    EXPECT_STREQ(nullptr, _policy.opt_out_reason());
    reviews_until_opt_out(losing);
    _policy.record_opt_out(0);
    return _policy.opt_out_reason();
  };
  EXPECT_STREQ("publishing costs too much", reason_for(period(10, 1, 2)));
  EXPECT_STREQ("collecting costs too much", reason_for(period(10, 2, 1)));
  EXPECT_STREQ("most bytes escape", reason_for(period(60, 2, 1)));
}

TEST_F(NumaGenLocalPolicyTest, a_forced_heap_never_opts_out) {
  _settings.mode = Mode::Always;
  EXPECT_EQ(int(Never), reviews_until_opt_out(period(100, 2, 5)));
}

TEST_F(NumaGenLocalPolicyTest, waits_double_until_the_thread_has_done_well) {
  EXPECT_EQ(64 * M, lose(0));
  EXPECT_EQ(128 * M, lose(0));
  EXPECT_FALSE(_policy.wants_local_heap(128 * M - 1));
  EXPECT_TRUE(_policy.wants_local_heap(128 * M));
  reviews_until_opt_out(period(0, 0.1, 0));
  EXPECT_EQ(64 * M, lose(0));
}

TEST_F(NumaGenLocalPolicyTest, heavy_work_brings_a_review_forward) {
  NumaGenLocalPeriod early = period(10, 0.1, 0.1);
  EXPECT_TRUE(NumaGenLocalPolicy::is_review_due(early));
  early.work.local_allocated_bytes = 2 * M;
  EXPECT_FALSE(NumaGenLocalPolicy::is_review_due(early));
  early.publication = 1 * Milli;
  EXPECT_TRUE(NumaGenLocalPolicy::is_review_due(early));
}

TEST_F(NumaGenLocalPolicyTest, dear_collections_grow_the_heap_up_to_its_cap) {
  const NumaGenLocalPeriod deep = period(0, 1.8, 0);
  EXPECT_EQ(Verdict::Keep, review(deep)) << "one review may be a short phase";
  EXPECT_EQ(Verdict::Grow, review(deep));
  EXPECT_EQ(8 * M, _policy.grown_bytes());
  EXPECT_EQ(Verdict::Keep, review(deep, false /* has_room */));
  _policy.set_heap_bytes(16 * M);
  EXPECT_EQ(Verdict::Keep, review(deep));
}

TEST_F(NumaGenLocalPolicyTest, a_fast_allocator_returns_to_a_heap_that_stays_in_cache) {
  _policy.set_heap_bytes(16 * M);
  for (int i = 0; i < 1000; i++) {
    // A tenth of the time at the initial size.
    NumaGenLocalPeriod fast = period(0, 0.1 * 4 * M / static_cast<double>(_policy.heap_bytes()), 0);
    fast.cpu = 1 * Milli;
    const Verdict verdict = review(fast);
    ASSERT_NE(Verdict::Grow, verdict);
    ASSERT_TRUE(i > 10 || verdict == Verdict::Keep) << "it may be a short phase";
    _policy.set_heap_bytes(verdict == Verdict::Shrink ? _policy.shrunk_bytes() : _policy.heap_bytes());
  }
  EXPECT_EQ(4 * M, _policy.heap_bytes());
}

TEST_F(NumaGenLocalPolicyTest, a_cost_that_growing_would_cure_is_no_reason_to_opt_out) {
  EXPECT_EQ(Verdict::Grow, review(period(0, 8, 0)));
  EXPECT_EQ(Verdict::OptOut, review(period(0, 8, 0), false /* has_room */));
}

TEST_F(NumaGenLocalPolicyTest, a_slow_allocator_whose_escapes_are_rare_tolerates_more_gaps) {
  NumaGenLocalPeriod work = period(0, 0.05, 0);
  work.cpu = 1 * Milli;
  review(work);
  EXPECT_EQ(32U, _policy.max_gaps_per_chunk());
  work.cpu = 12 * Milli;
  review(work);
  EXPECT_NEAR(125, _policy.max_gaps_per_chunk(), 1);
}

TEST_F(NumaGenLocalPolicyTest, other_threads_tolerate_the_gaps_that_pauses_pay_for) {
  NumaGenLocalPeriod work = period(3, 0.05, 0);
  work.cpu = 100 * Milli;
  review(work);
  EXPECT_EQ(32U, _policy.max_gaps_per_chunk());
  work.pause_per_byte = 0.06;
  review(work);
  EXPECT_NEAR(262, _policy.max_gaps_per_chunk(), 1);
}

TEST_F(NumaGenLocalPolicyTest, escapes_stay_rare_through_a_burst_but_not_for_long) {
  for (int i = 0; i < 20; i++) {
    review(period(0, 0.05, 0));
  }
  const size_t while_rare = _policy.max_gaps_per_chunk();
  review(period(5, 0.05, 0));
  EXPECT_EQ(while_rare, _policy.max_gaps_per_chunk());
  review(period(5, 0.05, 0));
  review(period(5, 0.05, 0));
  EXPECT_LT(_policy.max_gaps_per_chunk(), while_rare);
}

TEST_F(NumaGenLocalPolicyTest, threads_that_follow_each_other_serve_one_wait_together) {
  lose(10 * M);
  NumaGenLocalPolicy second(_settings);
  second.inherit(_policy.legacy(30 * M));
  EXPECT_STREQ("most bytes escape", second.opt_out_reason());
  EXPECT_FALSE(second.wants_local_heap(40 * M));

  NumaGenLocalPolicy third(_settings);
  third.inherit(second.legacy(30 * M));
  EXPECT_FALSE(third.wants_local_heap(14 * M - 1));
  EXPECT_TRUE(third.wants_local_heap(14 * M));
  EXPECT_EQ(128 * M, third.record_opt_out(20 * M));
}

TEST(NumaGenLegacies, go_to_threads_whose_names_differ_only_in_digits) {
  NumaGenLegacies legacies;
  NumaGenLocalPolicy::Legacy legacy;
  legacy.wait_bytes = 1 * G;
  legacies.leave(NumaGenLegacies::pool_of("pool-1-thread-7"), legacy);
  EXPECT_EQ(1 * G, legacies.find(NumaGenLegacies::pool_of("pool-2-thread-31")).wait_bytes);
  EXPECT_EQ(0U, legacies.find(NumaGenLegacies::pool_of("worker-7")).wait_bytes);
  EXPECT_EQ(0U, legacies.find(NumaGenLegacies::pool_of("")).wait_bytes);
}

TEST(NumaGenLocalCosts, follow_the_clock_unless_the_thread_was_descheduled) {
  NumaGenCounters work;
  work.published_objects = 1000;
  const auto cost_after = [&](jlong nanos) {
    NumaGenLocalCosts costs;
    for (int i = 0; i < 1000; i++) {
      costs.record_publication(nanos, 10);
    }
    return costs.publication_nanos(work);
  };
  EXPECT_NEAR(2 * cost_after(400), cost_after(800), 1);
  EXPECT_NEAR(500000, cost_after(NANOSECS_PER_SEC), 1);

  NumaGenLocalCosts costs;
  costs.record_collection(NANOSECS_PER_SEC, 100, 4 * K);
  EXPECT_LT(costs.collection_nanos(), 50000);
}
