// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEvacuationEconomy.hpp"
#include "gc/numagen/policy/numaGenPauseGoal.hpp"

#include "unittest.hpp"

// Each cycle fills 1 GB of eden, and evacuates 64 MB in 64 pauses at a gigabyte of work a second.
class NumaGenEvacuationEconomyTest : public ::testing::Test {
protected:
  NumaGenEvacuationEconomy _economy;

  void run_cycle(size_t cards, size_t distinct_cards) {
    const NumaGenEvacuationEconomy::Work work = {1 * M, cards / 64, distinct_cards};
    for (int i = 0; i < 64; i++) {
      _economy.record_eden(16 * M);
      _economy.record_mixed_pause(work, static_cast<double>(work.copied + work.cards) / G);
    }
    _economy.start_cycle();
  }

  double needed(double tolerated_seconds) const { return _economy.needed_seconds(tolerated_seconds / G, 1); }
};

TEST_F(NumaGenEvacuationEconomyTest, cards_that_each_refer_to_one_group_need_no_long_pause) {
  EXPECT_EQ(0, needed(0.05));
  run_cycle(0, 0);
  EXPECT_EQ(0, needed(0.05));
  run_cycle(64 * M, 64 * M);
  EXPECT_EQ(0, needed(0.001));
}

TEST_F(NumaGenEvacuationEconomyTest, pauses_lengthen_as_far_as_reading_cards_again_costs_the_program) {
  run_cycle(512 * M, 32 * M);
  EXPECT_GT(needed(0.05), 0.05);
  EXPECT_LT(needed(0.3), needed(0.05) / 2);
  EXPECT_GT(needed(0.3), 0);
  EXPECT_EQ(0, needed(1));
  EXPECT_LE(_economy.needed_seconds(0, 0.02), 0.02);
}

TEST_F(NumaGenEvacuationEconomyTest, a_dear_evacuation_counts_for_some_cycles_and_while_markings_come) {
  run_cycle(512 * M, 32 * M);
  run_cycle(32 * M, 32 * M);
  EXPECT_GT(needed(0.05), 0.05);
  for (int i = 0; i < 50; i++) {
    run_cycle(32 * M, 32 * M);
  }
  EXPECT_EQ(0, needed(0.05));

  run_cycle(512 * M, 32 * M);
  _economy.record_eden(100 * G);
  EXPECT_EQ(0, needed(0.05));
  _economy.start_cycle();
  EXPECT_EQ(0, needed(0.05));
}

TEST_F(NumaGenEvacuationEconomyTest, a_small_evacuation_needs_no_long_pause_after_a_dear_one) {
  run_cycle(512 * M, 32 * M);
  _economy.record_collection_set(4 * M);
  EXPECT_EQ(0, needed(0.05));
  _economy.record_collection_set(64 * M);
  EXPECT_GT(needed(0.05), 0.05);
}

TEST_F(NumaGenEvacuationEconomyTest, an_evacuation_of_a_resting_program_does_not_count) {
  _economy.record_mixed_pause({1 * M, 512 * M, 32 * M}, 1);
  _economy.start_cycle();
  EXPECT_EQ(0, needed(0.05));
}

TEST(NumaGenEvacuationEconomy, only_a_goal_that_is_a_range_follows_it) {
  const auto goal_after_cycle = [](NumaGenPauseGoal::Range range, double mutator_seconds, double stall = 0) {
    NumaGenPauseGoal goal(range, 16 * M, SIZE_MAX);
    NumaGenPauseGoal::Pause pause = {0.003, 0.003, 16 * M, 0, 9 * M, mutator_seconds};
    pause.max_eden = 16 * M;
    pause.evacuated = {1 * M, 8 * M, 32 * M};
    for (int i = 0; i < 64; i++) {
      goal.record(pause);
    }
    NumaGenPauseGoal::Pause stalled = pause;
    stalled.seconds += stall;
    stalled.tracing_seconds += stall;
    stalled.waiting_seconds = stall;
    goal.record(stalled);
    goal.record_marking_start();
    goal.record(pause);
    return goal.seconds();
  };
  EXPECT_GT(goal_after_cycle({0.006, 0.2}, 0.01), 0.03);
  EXPECT_EQ(0.006, goal_after_cycle({0.006, 0.2}, 0.1)) << "a lighter load";
  EXPECT_EQ(0.006, goal_after_cycle({0.006, 0.2}, 0.1, 2)) << "a stall";
  EXPECT_EQ(0.006, goal_after_cycle({0.006, 0.006}, 0.01));
}
