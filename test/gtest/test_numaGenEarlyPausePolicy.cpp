// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEarlyPausePolicy.hpp"

#include "unittest.hpp"

class NumaGenEarlyPausePolicyTest : public ::testing::Test {
protected:
  NumaGenEarlyPausePolicy _policy{{1000 * M, 500 * M}};
  NumaGenEarlyPausePolicy::State _state = {};

  NumaGenEarlyPausePolicyTest() { _state.eden_budget = 300 * M; }

  bool pauses_after(size_t allocated) {
    _state.allocated = allocated;
    return _policy.reason_to_pause(_state) != nullptr;
  }

  void young_pause(bool has_young_watchers) { _policy.record_pause(0, false /* is_full */, has_young_watchers); }

  void full_pause(size_t live) {
    _policy.record_pause(live, true /* is_full */, false /* has_young_watchers */);
    _state.old = live;
  }

  bool pauses_with_eden(size_t eden) {
    _state.eden = eden;
    return pauses_after(eden);
  }
};

TEST_F(NumaGenEarlyPausePolicyTest, pauses_are_rare_while_no_one_waits) {
  EXPECT_FALSE(pauses_after(47 * (500 * M)));
  EXPECT_TRUE(pauses_after(48 * (500 * M)));
}

TEST_F(NumaGenEarlyPausePolicyTest, new_watchers_wait_for_one_eden) {
  _state.watched = 299 * M;
  EXPECT_FALSE(pauses_after(1000 * M));
  _state.watched = 300 * M;
  EXPECT_TRUE(pauses_after(1000 * M));
}

TEST_F(NumaGenEarlyPausePolicyTest, earlier_watchers_count_while_they_are_young) {
  young_pause(true /* has_young_watchers */);
  EXPECT_FALSE(pauses_after(300 * M)) << "those of start-up do not";
  young_pause(true /* has_young_watchers */);
  EXPECT_TRUE(pauses_after(300 * M));
  young_pause(false /* has_young_watchers */);
  EXPECT_FALSE(pauses_after(300 * M));
}

TEST_F(NumaGenEarlyPausePolicyTest, a_leak_passes_the_threshold_by_two_points_at_most) {
  _state.old = 600 * M;
  _state.survivors = 40 * M;
  EXPECT_FALSE(pauses_with_eden(299 * M));

  _state.usage_threshold = 700 * M;
  EXPECT_FALSE(pauses_with_eden(79 * M));
  EXPECT_TRUE(pauses_with_eden(80 * M));
  EXPECT_FALSE(_policy.should_tenure_all(_state)) << "the eden may be garbage";
  _state.survivors = 100 * M;
  EXPECT_TRUE(_policy.should_tenure_all(_state));

  _state.old = 700 * M;
  EXPECT_FALSE(pauses_with_eden(299 * M)) << "the warning has been given";
  EXPECT_FALSE(_policy.should_tenure_all(_state));
}

TEST_F(NumaGenEarlyPausePolicyTest, a_collection_of_old_data_checks_the_collection_threshold) {
  _state.collection_threshold = 700 * M;
  _state.old = 699 * M;
  EXPECT_FALSE(_policy.should_collect_old(_state));
  EXPECT_TRUE(pauses_with_eden(11 * M));
  _state.old = 700 * M;
  EXPECT_TRUE(_policy.should_collect_old(_state));
  EXPECT_TRUE(pauses_with_eden(0));

  full_pause(695 * M);
  _state.old = 704 * M;
  EXPECT_FALSE(_policy.should_collect_old(_state)) << "too little can have changed";
  _state.old = 705 * M;
  EXPECT_TRUE(_policy.should_collect_old(_state));

  full_pause(700 * M);
  _state.old = 900 * M;
  EXPECT_FALSE(_policy.should_collect_old(_state)) << "the warning has been given";
}

TEST_F(NumaGenEarlyPausePolicyTest, pauses_hurry_a_marking_on_only_while_growth_may_be_a_leak) {
  _state.collection_threshold = 700 * M;
  _state.is_marking = true;
  full_pause(400 * M);
  _state.old = 700 * M;
  EXPECT_FALSE(pauses_with_eden(4 * M));
  EXPECT_TRUE(pauses_with_eden(5 * M));

  _policy.record_pause(700 * M, false /* is_full */, false /* has_young_watchers */);
  _policy.record_marking(500 * M);
  EXPECT_TRUE(_policy.should_collect_old(_state));
  EXPECT_FALSE(pauses_with_eden(100 * M)) << "two thirds of the growth had died";
  _policy.record_marking(650 * M);
  EXPECT_TRUE(pauses_with_eden(5 * M));
}
