// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenLocalPolicy.hpp"

#include "unittest.hpp"

class NumaGenLocalPolicyTest : public ::testing::Test {
protected:
  using Kind = NumaGenLocalKind;
  using Mode = NumaGenLocalPolicy::Mode;
  using Verdict = NumaGenLocalPolicy::Verdict;

  NumaGenLocalPolicy::Settings _settings{Mode::Adaptive, 4 * M, 16 * M, 0};
  NumaGenLocalPolicy _policy{_settings};

  // Sixteen megabytes, all garbage.
  static NumaGenCounters private_work() {
    NumaGenCounters work;
    work.local_allocated_bytes = work.died_locally_bytes = 16 * M;
    work.minor_collections = 8;
    return work;
  }

  static NumaGenCounters publishing_work() {
    NumaGenCounters work = private_work();
    work.publications = work.published_objects = 100000;
    work.published_bytes = 2 * M;
    return work;
  }

  Verdict review(const NumaGenCounters& work, double cpu_millis = 10, bool has_room = true) {
    return _policy.review(work, cpu_millis * 1e6, has_room);
  }
};

TEST_F(NumaGenLocalPolicyTest, nursery_is_half_of_the_free_space) {
  EXPECT_EQ(2 * M, _policy.nursery_bytes(0));
  EXPECT_EQ(3 * M / 2, _policy.nursery_bytes(1 * M));
  EXPECT_EQ(1 * M, _policy.nursery_bytes(100 * M));
}

TEST_F(NumaGenLocalPolicyTest, major_when_live_old_data_is_large_or_costly) {
  _policy.record_collection(Kind::Minor, 100, 1 * M);
  EXPECT_EQ(Kind::Minor, _policy.next_collection(2 * M));
  EXPECT_EQ(Kind::Major, _policy.next_collection(2 * M + 1));
  _policy.record_collection(Kind::Minor, 10000, 200 * K);
  EXPECT_EQ(Kind::Major, _policy.next_collection(256 * K));
}

TEST_F(NumaGenLocalPolicyTest, dead_old_data_promotes_nothing) {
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

TEST_F(NumaGenLocalPolicyTest, two_bad_reviews_in_a_row_opt_out) {
  EXPECT_EQ(Verdict::Keep, review(publishing_work()));
  EXPECT_EQ(Verdict::Keep, review(private_work()));
  EXPECT_EQ(Verdict::Keep, review(publishing_work()));
  EXPECT_EQ(Verdict::OptOut, review(publishing_work()));
}

TEST_F(NumaGenLocalPolicyTest, a_lost_review_names_its_reason) {
  review(publishing_work());
  EXPECT_STREQ("publishing costs too much", _policy.loss_reason());

  NumaGenCounters work = private_work();
  review(work);
  EXPECT_STREQ(nullptr, _policy.loss_reason());

  work.traced_objects = 1000000;
  review(work, 10, false /* has_room */);
  EXPECT_STREQ("collecting costs too much", _policy.loss_reason());

  work.published_bytes = 9 * M;
  review(work, 10, false /* has_room */);
  EXPECT_STREQ("most bytes escape", _policy.loss_reason());
}

TEST_F(NumaGenLocalPolicyTest, a_private_thread_sits_out_a_bad_phase_up_to_a_limit) {
  review(private_work(), 1000);
  for (int i = 0; i < 9; i++) {
    EXPECT_EQ(Verdict::Keep, review(publishing_work()));
  }
  EXPECT_EQ(Verdict::OptOut, review(publishing_work()));
}

TEST_F(NumaGenLocalPolicyTest, a_thread_is_mostly_private_if_seven_eighths_die) {
  EXPECT_TRUE(NumaGenLocalPolicy::is_mostly_private(14 * M, 16 * M));
  EXPECT_FALSE(NumaGenLocalPolicy::is_mostly_private(14 * M - K, 16 * M));
}

TEST_F(NumaGenLocalPolicyTest, a_thread_that_lets_much_escape_tolerates_no_loss) {
  NumaGenCounters work = publishing_work();
  work.published_bytes = 4 * M;
  EXPECT_EQ(Verdict::Keep, review(work, 200));
  EXPECT_EQ(Verdict::OptOut, review(work, 200));
}

TEST_F(NumaGenLocalPolicyTest, trials_lengthen_with_the_wait_and_pardon_losses) {
  for (const size_t trial : {8 * M, 16 * M, 32 * M, 32 * M}) {
    EXPECT_TRUE(_policy.is_on_trial(trial - 1));
    EXPECT_FALSE(_policy.is_on_trial(trial));
    _policy.record_opt_out(0);
  }
  review(publishing_work());
  EXPECT_EQ(Verdict::Keep, _policy.pardon(review(publishing_work())));
  EXPECT_EQ(Verdict::Keep, review(publishing_work()));
  EXPECT_EQ(Verdict::OptOut, review(publishing_work()));
}

TEST_F(NumaGenLocalPolicyTest, cost_is_weighed_against_cpu_time) {
  for (int i = 0; i < 4; i++) {
    EXPECT_EQ(Verdict::Keep, review(publishing_work(), 200));
  }
}

TEST_F(NumaGenLocalPolicyTest, a_forced_heap_never_opts_out) {
  _settings.mode = Mode::Always;
  for (int i = 0; i < 4; i++) {
    EXPECT_EQ(Verdict::Keep, review(publishing_work()));
  }
}

TEST_F(NumaGenLocalPolicyTest, retries_back_off_until_forgiven) {
  _policy.record_opt_out(0);
  EXPECT_TRUE(_policy.wants_local_heap(64 * M));
  _policy.record_opt_out(0);
  EXPECT_FALSE(_policy.wants_local_heap(64 * M));
  EXPECT_TRUE(_policy.wants_local_heap(128 * M));
  for (int i = 0; i < 8; i++) {
    review(private_work());
  }
  _policy.record_opt_out(0);
  EXPECT_TRUE(_policy.wants_local_heap(64 * M));
}

TEST_F(NumaGenLocalPolicyTest, a_settled_thread_is_reviewed_rarely_until_it_changes) {
  for (int i = 0; i < 8; i++) {
    EXPECT_TRUE(_policy.is_review_due(private_work()));
    review(private_work());
  }
  EXPECT_FALSE(_policy.is_review_due(private_work()));
  EXPECT_TRUE(_policy.is_review_due(publishing_work()));

  NumaGenCounters escaping = private_work();
  escaping.published_bytes = 8 * M;
  EXPECT_TRUE(_policy.is_review_due(escaping));
}

TEST_F(NumaGenLocalPolicyTest, a_profiled_thread_retries_sooner) {
  for (int i = 0; i < 8; i++) {
    _policy.record_opt_out(1 * G);
  }
  EXPECT_FALSE(_policy.wants_local_heap(2 * G, false /* is_profiled */));
  EXPECT_FALSE(_policy.wants_local_heap(1 * G + 255 * M, true /* is_profiled */));
  EXPECT_TRUE(_policy.wants_local_heap(1 * G + 256 * M, true /* is_profiled */));
}

TEST_F(NumaGenLocalPolicyTest, deep_stacks_grow_the_heap_up_to_its_cap) {
  NumaGenCounters deep = private_work();
  deep.traced_frames = 24000;
  EXPECT_EQ(Verdict::Keep, review(deep)) << "one review may be a short phase";
  EXPECT_EQ(Verdict::Grow, review(deep));
  EXPECT_EQ(8 * M, _policy.grown_bytes());
  EXPECT_NE(Verdict::Grow, review(deep, 10, false));
  _policy.set_heap_bytes(16 * M);
  EXPECT_NE(Verdict::Grow, review(deep));
  EXPECT_EQ(Verdict::Shrink, review(private_work()));
}

TEST_F(NumaGenLocalPolicyTest, a_slow_allocator_tolerates_more_gaps) {
  review(private_work(), 1);
  EXPECT_EQ(64U, _policy.max_gaps_per_chunk());
  review(private_work(), 12);
  EXPECT_NEAR(250, _policy.max_gaps_per_chunk(), 1);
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

TEST_F(NumaGenLocalPolicyTest, thread_that_lets_little_escape_tolerates_a_greater_loss) {
  NumaGenCounters work = private_work();
  work.publications = work.published_objects = 40000;
  work.published_bytes = work.local_allocated_bytes / 100;
  EXPECT_EQ(Verdict::Keep, review(work));
  EXPECT_EQ(Verdict::Keep, review(work));
  work.published_bytes = work.local_allocated_bytes / 10;
  EXPECT_EQ(Verdict::Keep, review(work));
  EXPECT_EQ(Verdict::OptOut, review(work));
}

TEST_F(NumaGenLocalPolicyTest, heap_shrinks_to_gather_scattered_structures) {
  NumaGenCounters work = private_work();
  work.publications = 20;
  work.published_objects = 4000;
  work.published_bytes = 160 * K;
  EXPECT_EQ(Verdict::Keep, review(work));
  work.handed_over_bytes = 2 * M;
  EXPECT_EQ(Verdict::Shrink, review(work));

  // It stays small although its minors cost what would otherwise make it grow.
  _policy.set_heap_bytes(1 * M);
  work.traced_objects = 40000;
  EXPECT_EQ(Verdict::Keep, review(work));

  // Nothing gathers objects that are published one by one.
  work.publications = work.published_objects;
  review(work);
  EXPECT_EQ(Verdict::Grow, review(work));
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
  _policy.record_opt_out(10 * M);
  _policy.record_pause(20 * M);
  EXPECT_TRUE(_policy.wants_to_regain(20 * M));

  _policy.record_entry(true /* has_regained */);
  const size_t wait = _policy.record_opt_out(30 * M);
  _policy.record_pause(40 * M);
  EXPECT_FALSE(_policy.wants_to_regain(40 * M));
  EXPECT_TRUE(_policy.wants_to_regain(30 * M + wait));
}
