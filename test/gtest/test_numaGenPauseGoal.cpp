// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenPauseGoal.hpp"

#include "unittest.hpp"

// Half of the goal is 0.125 s, in which 128 MB can be copied until a pause says otherwise.
class NumaGenPauseGoalTest : public ::testing::Test {
protected:
  NumaGenPauseGoal _goal{{0.25, 0.25}, 4 * G, SIZE_MAX};

  size_t eden_limit() const { return _goal.eden_limit_beside(0, 0, 0, 1); }

  size_t eden_after(double fixed_seconds, double tracing_seconds) {
    const size_t eden = eden_limit();
    _goal.record({fixed_seconds + tracing_seconds, tracing_seconds, eden, static_cast<size_t>(tracing_seconds * G), 0});
    return eden_limit();
  }
};

TEST_F(NumaGenPauseGoalTest, the_eden_shrinks_at_once_and_at_most_doubles) {
  EXPECT_EQ(128 * M, eden_limit());
  EXPECT_EQ(32 * M, eden_after(0, 0.5));
  EXPECT_EQ(64 * M, eden_after(0, 0));
  EXPECT_EQ(128 * M, eden_after(0, 0));
  EXPECT_EQ(16 * M, eden_after(0, 10));
}

TEST(NumaGenPauseGoal, a_small_first_eden_doubles_with_each_pause) {
  NumaGenPauseGoal goal({0.25, 0.25}, 4 * G, 16 * M);
  for (size_t eden = 16 * M; eden <= 128 * M; eden *= 2) {
    EXPECT_EQ(eden, goal.eden_limit_beside(0, 0, 0, 1));
    goal.record({0.001, 0.001, eden, 0, 0});
  }
}

TEST_F(NumaGenPauseGoalTest, one_quick_copy_is_not_trusted_but_many_are) {
  const auto copy_whole_eden_quickly = [&]() {
    const double seconds = static_cast<double>(eden_limit()) / G / 4;
    _goal.record({seconds, seconds, eden_limit(), eden_limit(), 0});
  };
  copy_whole_eden_quickly();
  EXPECT_LT(eden_limit(), 140 * M);
  for (int i = 0; i < 40; i++) {
    copy_whole_eden_quickly();
  }
  EXPECT_NEAR(512 * M, eden_limit(), 16 * M);
}

TEST_F(NumaGenPauseGoalTest, a_tiny_eden_must_last_as_long_as_a_pause) {
  const auto settled_eden = [&](double allocated_per_second) {
    for (int i = 0; i < 40; i++) {
      _goal.record({1, 1, 1 * M, 1 * M, 0, 1 * M / allocated_per_second});
    }
    return eden_limit();
  };
  EXPECT_EQ(2 * M, settled_eden(1 * M));
  EXPECT_EQ(8 * M, settled_eden(8 * M));
  EXPECT_EQ(16 * M, settled_eden(1 * G));
}

TEST_F(NumaGenPauseGoalTest, quick_pauses_with_a_small_eden_do_not_raise_the_limit) {
  for (int i = 0; i < 10; i++) {
    _goal.record({0.001, 0.001, 32 * M, 0, 0});
  }
  EXPECT_EQ(128 * M, eden_limit());
}

TEST_F(NumaGenPauseGoalTest, roots_that_break_the_goal_alone_do_not_shrink_the_eden) {
  for (int i = 0; i < 10; i++) {
    EXPECT_GE(eden_after(0.4, 0.01), 128 * M);
  }
}

TEST_F(NumaGenPauseGoalTest, a_slow_trace_of_next_to_nothing_does_not_shrink_the_eden) {
  for (int i = 0; i < 10; i++) {
    _goal.record({0.3, 0.3, eden_limit(), 28 * K, 0});
    EXPECT_GE(eden_limit(), 128 * M);
  }
}

TEST(NumaGenPauseGoal, one_stalled_pause_does_not_keep_later_ones_tiny) {
  NumaGenPauseGoal goal({0.006, 0.006}, 64 * M, SIZE_MAX);
  goal.record({1, 1, 16 * M, 1 * M, 1 * M, 1});
  EXPECT_LT(goal.young_work(), 16 * K);
  for (int i = 0; i < 200; i++) {
    const size_t eden = goal.eden_limit_beside(0, 0, 0, 1);
    const size_t old_work = i % 2 == 0 ? 0 : goal.old_work_beside(eden);
    const size_t young_work = eden / 100;
    const double seconds = static_cast<double>(young_work + old_work) / G;
    goal.record({seconds, seconds, eden, young_work, old_work, 1});
  }
  EXPECT_EQ(64 * M, goal.eden_limit_beside(0, 0, 0, 1));
  EXPECT_GT(goal.old_work_beside(64 * M), 2 * M);
}

TEST_F(NumaGenPauseGoalTest, a_little_old_work_beside_much_young_work_says_nothing_of_its_price) {
  const double price = _goal.seconds_per_old_byte();
  for (int i = 0; i < 100; i++) {
    const double seconds = (i % 2 == 0 ? 0.8 : 1.2) * 8.5 * M / G;
    _goal.record({seconds, seconds, 16 * M, 8 * M, M / 2});
  }
  EXPECT_EQ(price, _goal.seconds_per_old_byte());
}

TEST_F(NumaGenPauseGoalTest, only_long_waits_for_a_processor_grow_with_the_work) {
  _goal.record({0.022, 0.022, 128 * M, 4 * M, 0, 1, 0.02});
  EXPECT_GE(_goal.young_work(), 100 * M);
  _goal.record({0.4, 0.4, 128 * M, 128 * M, 0, 1, 0.275});
  EXPECT_LE(eden_limit(), 40 * M);
}

TEST_F(NumaGenPauseGoalTest, tracing_gets_what_the_roots_leave_and_at_least_half_as_long) {
  _goal.record({0.0625, 0, 0, 0, 0});
  EXPECT_EQ(64 * M, _goal.old_work_beside(0));
  _goal.record({0.5, 0, 0, 0, 0});
  EXPECT_EQ(256 * M, _goal.old_work_beside(0));
}

TEST_F(NumaGenPauseGoalTest, old_work_gets_what_the_eden_leaves_and_at_least_a_quarter) {
  EXPECT_EQ(96 * M, _goal.old_work_beside(32 * M));
  EXPECT_EQ(32 * M, _goal.old_work_beside(128 * M));
}

TEST_F(NumaGenPauseGoalTest, a_slow_mixed_pause_lessens_the_old_work) {
  _goal.record({0.25, 0.25, 0, 0, 64 * M});
  EXPECT_EQ(32 * M, _goal.old_work_beside(0));
}

TEST_F(NumaGenPauseGoalTest, the_next_evacuation_is_expected_to_cost_what_the_last_did_as_a_whole) {
  for (int i = 0; i < 16; i++) {
    const double seconds = i < 8 ? 0.5 : 0.125;
    _goal.record({seconds, seconds, 0, 0, 128 * M});
  }
  EXPECT_GT(_goal.old_work_beside(0), 120 * M);
  _goal.record_marking_start();
  EXPECT_NEAR(64 * M, _goal.old_work_beside(0), 1 * M);
}

TEST_F(NumaGenPauseGoalTest, waiting_old_work_takes_up_to_half_of_the_eden) {
  EXPECT_EQ(128 * M, _goal.eden_limit_beside(0, 0, 0, 1));
  EXPECT_EQ(96 * M, _goal.eden_limit_beside(32 * M, 64, 1 * M, 1));
  EXPECT_EQ(64 * M, _goal.eden_limit_beside(640 * M, 64, 4 * G, 1));
}

TEST_F(NumaGenPauseGoalTest, evacuation_frees_twice_what_survives_meanwhile) {
  EXPECT_EQ(40 * M, _goal.eden_limit_beside(640 * M, 64, 400 * M, 0.5)) << "ten pauses that free 40 MB each";
  EXPECT_EQ(45 * M, _goal.eden_limit_beside(640 * M, 8, 360 * M, 0.5)) << "no more pauses than groups";
  EXPECT_EQ(32 * M, _goal.eden_limit_beside(640 * M, 2, 400 * M, 0.5)) << "each of which fills a pause";
}

TEST(NumaGenPauseGoal, mixed_pauses_leave_the_program_most_of_the_time_unless_room_is_short) {
  NumaGenPauseGoal goal({0.008, 0.008}, 4 * G, SIZE_MAX);
  for (int i = 0; i < 40; i++) {
    goal.record({0.004, 0.004, 16 * M, 4 * M, 0, 0.128}); // The program allocates 512 KB in such a pause.
  }
  EXPECT_NEAR(9 * M + 512 * K, goal.eden_limit_beside(1 * G, 100, 10 * G, 1), 100 * K);
  EXPECT_EQ(3 * M, goal.eden_limit_beside(1 * G, 100, 600 * M, 1));
}

// Nothing survives, but so many parts of the eden dirty a card, and this share of it is born old.
static NumaGenPauseGoal settled_default_goal(size_t eden_per_card_byte, double pretenured_share = 0, size_t used = 0,
                                             size_t survivable_eden = SIZE_MAX) {
  NumaGenPauseGoal goal({0.006, 0.2}, 1 * G, 16 * M);
  for (int i = 0; i < 40; i++) {
    const size_t eden = goal.eden_limit_beside(0, 0, 0, 1);
    const size_t cards = eden / eden_per_card_byte;
    const double tracing = static_cast<double>(cards) / G;
    const double mutator = 10.0 * static_cast<double>(eden) / G;
    NumaGenPauseGoal::Pause pause = {0.0025 + tracing, tracing, eden, cards, 0, mutator};
    pause.scanned_work = cards;
    pause.max_eden = 1 * G;
    pause.pretenured = static_cast<size_t>(pretenured_share * static_cast<double>(eden));
    pause.used = used;
    pause.survivable_eden = survivable_eden;
    goal.record(pause);
  }
  return goal;
}

TEST(NumaGenPauseGoal, an_eden_that_is_only_harmless_does_not_lengthen_mixed_pauses) {
  const NumaGenPauseGoal goal = settled_default_goal(2000);
  EXPECT_EQ(1 * G, goal.eden_limit_beside(0, 0, 0, 1));
  EXPECT_EQ(0.006, goal.seconds());
  EXPECT_LT(goal.eden_limit_beside(100 * M, 64, 1 * G, 0.1), 256 * M);
}

TEST(NumaGenPauseGoal, an_eden_that_dirties_many_cards_is_not_harmless) {
  EXPECT_LT(settled_default_goal(100).eden_limit_beside(0, 0, 0, 1), 200 * M) << "which take 2 ms";
}

TEST(NumaGenPauseGoal, what_is_born_old_could_be_copied_within_the_longest_goal) {
  EXPECT_NEAR(205 * M, settled_default_goal(2000, 0.5).eden_limit_beside(0, 0, 0, 1), 1 * M);
}

TEST(NumaGenPauseGoal, an_eden_risks_a_full_pause_only_if_it_is_needed_or_that_would_be_short) {
  const auto eden_with = [](size_t used, size_t survivable_eden) {
    return settled_default_goal(2000, 0, used, survivable_eden).eden_limit_beside(0, 0, 0, 1);
  };
  EXPECT_EQ(300 * M, eden_with(1 * G, 300 * M));
  EXPECT_NEAR(92 * M, eden_with(10 * M, 20 * M), 1 * M);
  EXPECT_GT(eden_with(1 * G, 1 * M), 4 * M) << "the fixed part of smaller pauses would take over 5% of the time";
}
