// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentPolicy.hpp"

#include "unittest.hpp"

class NumaGenConcurrentPolicyTest : public ::testing::Test {
protected:
  using Policy = NumaGenConcurrentPolicy;

  const size_t _budget = 512 * M;
  const size_t _goal = 32 * M;
  Policy _policy{{true /* is_enabled */, 2 /* processors */, false /* is_stressed */}, _budget};

  void cycle(size_t freed, size_t eden_after) { _policy.record_cycle({true, 0.001, freed, eden_after}); }
  void early_pause() { _policy.record_pause(_goal, _budget); }
  void full_eden() { _policy.record_pause(_budget, _budget); }
  bool is_off() const { return _policy.trigger() == Policy::Never; }

  uint skipped_edens() {
    uint count = 0;
    for (; is_off(); count++) {
      full_eden();
    }
    return count;
  }
};

TEST_F(NumaGenConcurrentPolicyTest, one_pause_follows_the_first_cycle_at_once) {
  EXPECT_EQ(_goal / 2, _policy.trigger());
  EXPECT_FALSE(_policy.prefers_pause());
  cycle(0, _goal / 2);
  EXPECT_TRUE(_policy.prefers_pause());
  EXPECT_EQ(0, _policy.rest_seconds());
  early_pause();
  cycle(0, _goal);
  EXPECT_FALSE(_policy.prefers_pause());
}

TEST_F(NumaGenConcurrentPolicyTest, eden_may_grow_to_the_goal_or_by_a_step) {
  early_pause();
  cycle(30 * M, 2 * M);
  EXPECT_EQ(_goal, _policy.trigger());
  cycle(0, _goal);
  EXPECT_EQ(_goal + _goal / 4, _policy.trigger());
  cycle(0, 160 * M);
  EXPECT_EQ(180 * M, _policy.trigger());
  cycle(1 * M, 380 * M);
  EXPECT_TRUE(is_off());
}

TEST_F(NumaGenConcurrentPolicyTest, abandoned_cycle_doubles_the_wait) {
  early_pause();
  _policy.record_cycle({false, 0.001, 0, 40 * M});
  EXPECT_EQ(80 * M, _policy.trigger());
}

TEST_F(NumaGenConcurrentPolicyTest, cycles_take_a_share_of_all_processors_but_at_most_half_of_one) {
  early_pause();
  cycle(0, _goal);
  EXPECT_NEAR(0.08, 0.001 / (0.001 + _policy.rest_seconds()), 1e-9);

  Policy large({true, 256, false}, _budget);
  large.record_pause(0, _budget);
  large.record_cycle({true, 0.001, 0, _goal});
  EXPECT_NEAR(0.001, large.rest_seconds(), 1e-9);
}

TEST_F(NumaGenConcurrentPolicyTest, futile_cycles_are_tried_ever_more_rarely_until_they_pay) {
  early_pause();
  for (const uint expected : {1, 2, 4, 8, 16, 32, 64, 64}) {
    cycle(_budget / 2, _goal);
    full_eden();
    EXPECT_EQ(expected, skipped_edens());
  }
  cycle(_budget, _goal);
  full_eden();
  EXPECT_FALSE(is_off());
  cycle(0, _goal);
  full_eden();
  EXPECT_EQ(1u, skipped_edens());
}

TEST_F(NumaGenConcurrentPolicyTest, early_pause_says_nothing_against_cycles) {
  early_pause();
  cycle(0, _goal);
  early_pause();
  EXPECT_FALSE(is_off());
  cycle(0, _goal);
  full_eden();
  EXPECT_TRUE(is_off());
}

TEST_F(NumaGenConcurrentPolicyTest, nor_does_a_pause_that_the_policy_has_asked_for) {
  cycle(0, _goal);
  full_eden();
  EXPECT_FALSE(is_off());
}

TEST_F(NumaGenConcurrentPolicyTest, dense_chunks_are_wanted_only_along_with_cycles) {
  early_pause();
  EXPECT_EQ(_goal / 2, _policy.dense_from());
  cycle(0, _budget);
  EXPECT_TRUE(_policy.dense_from() == Policy::Never);
}

TEST_F(NumaGenConcurrentPolicyTest, cycles_that_keep_freeing_nothing_double_the_wait) {
  early_pause();
  for (int i = 0; i < 3; i++) {
    cycle(0, 80 * M);
    EXPECT_EQ(90 * M, _policy.trigger());
  }
  cycle(0, 80 * M);
  EXPECT_EQ(160 * M, _policy.trigger());
  cycle(1 * M, 80 * M);
  EXPECT_EQ(90 * M, _policy.trigger());
}

TEST_F(NumaGenConcurrentPolicyTest, data_loaded_at_the_start_is_tenured_at_once) {
  _policy.record_cycle({false, 0.1, 0, 400 * M, 0, true /* was_too_much */});
  EXPECT_TRUE(_policy.prefers_pause() && _policy.has_found_too_much());
  EXPECT_EQ(400 * M + _goal / 4, _policy.trigger());
  _policy.record_pause(400 * M + _goal / 4, _budget);
  EXPECT_FALSE(is_off());
}

TEST_F(NumaGenConcurrentPolicyTest, lasting_objects_are_tenured_but_not_again_and_again) {
  const auto prefers_pause_for = [&](size_t lasting_objects) {
    _policy.record_cycle({true, 0.001, 0, _goal, lasting_objects});
    return _policy.prefers_pause();
  };
  early_pause();
  EXPECT_FALSE(prefers_pause_for(1000));
  for (int i = 0; i < 2; i++) {
    EXPECT_TRUE(prefers_pause_for(50000));
    early_pause();
  }
  EXPECT_FALSE(prefers_pause_for(50000));
  early_pause();
  EXPECT_TRUE(prefers_pause_for(50000));
}

TEST_F(NumaGenConcurrentPolicyTest, stress_asks_for_a_cycle_after_every_chunk_unless_disabled) {
  Policy stressed({true, 2, true}, _budget);
  stressed.record_cycle({false, 0.001, 0, 300 * M});
  EXPECT_EQ(300 * M + NumaGenChunkBytes, stressed.trigger());
  EXPECT_FALSE(stressed.prefers_pause());
  EXPECT_TRUE(Policy({false, 2, true}, _budget).trigger() == Policy::Never);
}

TEST(NumaGenConcurrentWork, no_cycle_begins_that_could_not_end_in_time) {
  EXPECT_FALSE(NumaGenConcurrentWork::is_too_much_to_begin(1000, 100000));
  EXPECT_TRUE(NumaGenConcurrentWork::is_too_much_to_begin(100000, 0));
  EXPECT_TRUE(NumaGenConcurrentWork::is_too_much_to_begin(1, 50000000));
}
