// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenHeapSizing.hpp"

#include "numaGenSimulatedNoise.hpp"
#include "unittest.hpp"

class NumaGenHeapSizingTest : public ::testing::Test {
protected:
  static NumaGenHeapSizing::Settings settings() {
    NumaGenHeapSizing::Settings settings = {};
    settings.min_heap = 8 * M;
    settings.initial_heap = 60 * M;
    settings.max_heap = 1000 * M;
    settings.initial_eden = 20 * M;
    settings.max_eden = 500 * M;
    settings.survivor_ratio = 8;
    settings.pause_share_goal = 0.01;
    settings.pause_seconds_goal = 1e9;
    settings.thrashing_pause_share = 0.98;
    settings.thrashing_free_share = 0.02;
    return settings;
  }

  NumaGenHeapSizing _sizing{settings()};

  void young(double pause_share, size_t old, double survival = 0) {
    const size_t eden = _sizing.eden_budget();
    _sizing.record_young(
        {pause_share, 1 - pause_share, eden, static_cast<size_t>(static_cast<double>(eden) * survival), old, old});
  }

  size_t full(double pause_share, size_t live, bool was_requested = false, double max_free_share = 0.75) {
    _sizing.record_full({pause_share, 1 - pause_share, 0, 0, live, live}, was_requested);
    return _sizing.choose_capacity(was_requested, max_free_share);
  }
};

TEST_F(NumaGenHeapSizingTest, eden_follows_the_cost_of_pauses) {
  EXPECT_EQ(20 * M, _sizing.eden_budget());
  for (int i = 0; i < 10; i++) {
    young(0.2, 0);
  }
  EXPECT_EQ(500 * M, _sizing.eden_budget());
  for (int i = 0; i < 100; i++) {
    young(0.0001, 0);
  }
  EXPECT_EQ(20 * M, _sizing.eden_budget());
}

TEST_F(NumaGenHeapSizingTest, what_can_no_longer_be_born_old_gets_room_to_survive) {
  const auto eden_after = [](size_t old, size_t pretenured) {
    NumaGenHeapSizing::Settings roomy = settings();
    roomy.initial_eden = 400 * M;
    roomy.open_chunks = 1 * M;
    roomy.marks_concurrently = true;
    NumaGenHeapSizing sizing(roomy);
    NumaGenHeapSizing::Pause pause = {0.001, 1, 100 * M, 0, old, old};
    pause.pretenured = pretenured;
    sizing.record_young(pause);
    return sizing.eden_budget();
  };
  EXPECT_EQ(eden_after(800 * M, 0), eden_after(800 * M, 100 * M));
  EXPECT_LT(eden_after(900 * M, 100 * M), 50 * M);
  EXPECT_GT(eden_after(900 * M, 0), 80 * M);
}

TEST_F(NumaGenHeapSizingTest, survivors_keep_their_space_as_far_as_the_goal_can_copy_them) {
  // Until a pause has been timed, it is planned to copy a gigabyte for every two seconds of the goal.
  const auto sizing_for_work = [](size_t work) {
    NumaGenHeapSizing::Settings large_eden = settings();
    large_eden.initial_eden = 400 * M;
    large_eden.pause_seconds_goal = 2.0 * static_cast<double>(work) / G;
    return NumaGenHeapSizing(large_eden);
  };
  EXPECT_EQ(128 * M, sizing_for_work(128 * M).eden_budget());
  EXPECT_EQ(50 * M, sizing_for_work(128 * M).survivor_budget()) << "an eighth of the eden that is wanted";
  EXPECT_EQ(16 * M, sizing_for_work(32 * M).survivor_budget()) << "half of the work";
  EXPECT_EQ(2 * M, sizing_for_work(1 * M).survivor_budget()) << "an eighth of the eden that it has";
}

TEST_F(NumaGenHeapSizingTest, the_first_mixed_pause_need_not_make_up_for_a_large_eden) {
  young(0, 0, 0.25);
  _sizing.set_evacuation({0 /* work, while the scrubber runs */, 100 * M, 100 * M});
  EXPECT_EQ(0U, _sizing.garbage_to_keep_up(200 * M));
}

TEST_F(NumaGenHeapSizingTest, an_evacuation_keeps_up_with_what_is_born_old) {
  NumaGenHeapSizing::Pause pause = {0, 1, 20 * M};
  pause.pretenured = 10 * M;
  _sizing.record_young(pause);
  _sizing.set_evacuation({100 * M, 100 * M, 100 * M, 0, 100 * M});
  EXPECT_EQ(2 * M, _sizing.garbage_to_keep_up(8 * M));
}

TEST_F(NumaGenHeapSizingTest, an_evacuation_keeps_up_with_the_survivors_and_gains_on_them_when_late) {
  young(0, 0, 0.25);
  _sizing.set_evacuation({100 * M, 100 * M, 100 * M});
  EXPECT_EQ(4 * M, _sizing.garbage_to_keep_up(8 * M)) << "without headroom, it is late";
  _sizing.set_evacuation({100 * M, 100 * M, 100 * M, 0, 100 * M});
  EXPECT_EQ(1 * M, _sizing.garbage_to_keep_up(8 * M));
  _sizing.set_evacuation({100 * M, 100 * M, 100 * M, 0, 300 * M});
  EXPECT_EQ(512 * K, _sizing.garbage_to_keep_up(8 * M)) << "headroom takes the rest";
}

TEST_F(NumaGenHeapSizingTest, an_evacuation_with_headroom_does_not_starve_the_program) {
  NumaGenHeapSizing::Settings with_goal = settings();
  with_goal.initial_eden = 100 * M;
  with_goal.pause_seconds_goal = 0.25;
  NumaGenHeapSizing sizing(with_goal);
  sizing.set_evacuation({640 * M, 100 * M, 10 * M});
  EXPECT_EQ(16 * M, sizing.eden_budget());
  sizing.set_evacuation({640 * M, 100 * M, 10 * M, 0, 500 * M});
  EXPECT_EQ(64 * M, sizing.eden_budget()) << "half of each pause";
}

TEST_F(NumaGenHeapSizingTest, eden_grows_once_that_would_have_paid) {
  const NumaGenHeapSizing::Pause short_but_frequent = {0.001, 0.001, 20 * M, 0, 0, 0};
  for (int i = 0; i < 19; i++) {
    _sizing.record_young(short_but_frequent);
  }
  EXPECT_EQ(20 * M, _sizing.eden_budget());
  _sizing.record_young(short_but_frequent);
  EXPECT_EQ(40 * M, _sizing.eden_budget());
}

TEST_F(NumaGenHeapSizingTest, early_pauses_grow_the_eden_only_if_it_was_recycled) {
  _sizing.record_young({0.5, 0.5, 1 * M, 0, 0, 0, 1 * M});
  EXPECT_EQ(20 * M, _sizing.eden_budget());
  _sizing.record_young({0.5, 0.5, 1 * M, 0, 0, 0, 20 * M});
  EXPECT_EQ(40 * M, _sizing.eden_budget());
}

TEST_F(NumaGenHeapSizingTest, pause_time_goal_limits_the_eden_unless_its_size_comes_first) {
  NumaGenHeapSizing::Settings limited = settings();
  limited.initial_eden = 300 * M;
  limited.pause_seconds_goal = 0.125;
  EXPECT_EQ(64 * M, NumaGenHeapSizing(limited).eden_budget());
  limited.min_limited_eden = 300 * M;
  EXPECT_EQ(300 * M, NumaGenHeapSizing(limited).eden_budget());
}

TEST_F(NumaGenHeapSizingTest, the_first_eden_keeps_to_the_soft_limit) {
  NumaGenHeapSizing::Settings soft = settings();
  soft.initial_eden = 400 * M;
  EXPECT_EQ(400 * M, NumaGenHeapSizing(soft).eden_budget());
  soft.soft_max_heap = 100 * M;
  EXPECT_LT(NumaGenHeapSizing(soft).eden_budget(), 100 * M);
}

TEST_F(NumaGenHeapSizingTest, a_past_burst_of_survivors_is_expected_again_only_within_the_initial_heap) {
  young(0, 0, 0.5);
  EXPECT_EQ(10 * M, _sizing.expected_copies());
  young(0, 0, 0.125);
  EXPECT_GT(_sizing.expected_copies(), 9 * M);
  young(0, 100 * M, 0.125);
  EXPECT_EQ(20 * M / 8, _sizing.expected_copies());
}

TEST_F(NumaGenHeapSizingTest, the_soft_limit_holds_until_live_data_outgrows_it) {
  for (int i = 0; i < 10; i++) {
    young(0.2, 100 * M);
  }
  _sizing.record_live(100 * M);
  _sizing.set_soft_max_heap(200 * M);
  EXPECT_EQ(175 * M, _sizing.old_limit());
  EXPECT_LE(_sizing.eden_budget(), 100 * M);
  EXPECT_EQ(200 * M, _sizing.choose_capacity(false, 0.75));

  young(0.2, 400 * M);
  _sizing.record_live(400 * M);
  EXPECT_EQ(475 * M, _sizing.old_limit());
  EXPECT_EQ(25 * M, _sizing.eden_budget());
}

TEST_F(NumaGenHeapSizingTest, with_concurrent_marking_a_pause_is_full_only_when_the_heap_is) {
  NumaGenHeapSizing::Settings concurrent = settings();
  concurrent.marks_concurrently = true;
  NumaGenHeapSizing sizing(concurrent);
  sizing.record_live(200 * M);
  const auto grow_to = [&](size_t old) { sizing.record_young({0.001, 1, 20 * M, 0, old, old}); };
  grow_to(800 * M);
  EXPECT_FALSE(sizing.is_crowded());
  grow_to(950 * M);
  EXPECT_TRUE(sizing.is_crowded());
  EXPECT_FALSE(sizing.is_out_of_room());
  grow_to(951 * M);
  EXPECT_TRUE(sizing.is_out_of_room());
}

TEST_F(NumaGenHeapSizingTest, a_marking_is_most_urgent_while_its_first_group_still_fits) {
  _sizing.record_live(896 * M);
  young(0.001, 950 * M, 1 /* survival */);
  EXPECT_EQ(0, _sizing.crowding(957 * M));
  EXPECT_EQ(1, _sizing.crowding(958 * M)) << "though the ceiling is at 974";
  young(0.001, 958 * M, 1 /* survival */);
  EXPECT_GE(_sizing.room_for_old_copies(968 * M), 896 * M / 64);
}

TEST_F(NumaGenHeapSizingTest, what_a_pause_will_tenure_adds_no_urgency_while_it_fits) {
  _sizing.record_live(200 * M);
  young(0.001, 800 * M, 1 /* survival */);
  EXPECT_EQ(0, _sizing.crowding(875 * M));
  young(0.001, 875 * M, 1 /* survival */);
  EXPECT_NEAR(0.5, _sizing.crowding(940 * M), 0.01);
}

TEST_F(NumaGenHeapSizingTest, all_of_the_next_eden_may_survive_once_survival_has_leapt) {
  _sizing.record_live(700 * M);
  for (int i = 0; i < 20; i++) {
    young(0.2, 780 * M);
  }
  EXPECT_NEAR(200 * M, _sizing.eden_budget(), 1);
  young(0.2, 780 * M, 0.2 /* survival */);
  EXPECT_NEAR(100 * M, _sizing.eden_budget(), 1);
  young(0.2, 780 * M, 0.2 /* survival */);
  EXPECT_NEAR(220 / 1.3, static_cast<double>(_sizing.eden_budget()) / M, 1) << "it has risen no further";
}

TEST_F(NumaGenHeapSizingTest, an_evacuation_that_lacks_room_gets_it_before_the_eden) {
  NumaGenHeapSizing::Settings concurrent = settings();
  concurrent.marks_concurrently = true;
  concurrent.initial_eden = 100 * M;
  NumaGenHeapSizing sizing(concurrent);
  sizing.record_young({0.001, 1, 100 * M, 100 * M, 960 * M, 960 * M});
  sizing.record_live(400 * M);
  sizing.set_evacuation({300 * M, 300 * M, 60 * M});
  EXPECT_NEAR(3 * M, sizing.eden_budget(), 1) << "half of what copying 30 MB frees";
  EXPECT_FALSE(sizing.is_out_of_room());
  EXPECT_GE(sizing.room_for_old_copies(963 * M), 30 * M);

  concurrent.pause_seconds_goal = 0.001;
  NumaGenHeapSizing hurried(concurrent);
  hurried.record_young({0.001, 1, 16 * M, 16 * M, 960 * M, 960 * M});
  hurried.set_evacuation({300 * M, 300 * M, 300 * M, 20 * M});
  EXPECT_GE(hurried.room_for_old_copies(960 * M + hurried.eden_budget()), 20 * M) << "a group that exceeds the goal";
}

// Each pause copies the survivors of the one before, and a share of the eden that wanders.
TEST_F(NumaGenHeapSizingTest, simulated_survivors_fit_and_pauses_keep_the_goal) {
  NumaGenHeapSizing::Settings tight = settings();
  tight.initial_eden = 300 * M;
  tight.pause_seconds_goal = 0.2;
  tight.marks_concurrently = true;
  for (unsigned int seed = 1; seed <= 20; seed++) {
    NumaGenSimulatedNoise noise(seed);
    NumaGenHeapSizing sizing(tight);
    const double seconds_per_byte = noise.between(0.2, 2) / G;
    double survival = 0.1;
    size_t survivors = 0;
    int late = 0;
    for (int i = 0; i < 500; i++) {
      const size_t old = (600 + i % 250) * M;
      const size_t eden = sizing.eden_budget();
      survival = clamp(survival * noise.between(0.8, 1.25), 0.02, 1.0);
      const size_t copied = static_cast<size_t>(static_cast<double>(eden + survivors) * survival);
      ASSERT_LE(old + survivors + eden + copied, tight.max_heap + (i == 0 ? 300 * M : 0)) << seed << ", " << i;

      NumaGenHeapSizing::Pause pause = {0, 0.1, eden, copied};
      pause.tracing_seconds = static_cast<double>(copied) * seconds_per_byte * noise.between(0.8, 1.3);
      pause.seconds = 0.005 + pause.tracing_seconds;
      late += pause.seconds > tight.pause_seconds_goal ? 1 : 0;
      survivors = MIN2(copied, sizing.survivor_budget());
      pause.old_after = (600 + (i + 1) % 250) * M;
      pause.used_after = pause.old_after + survivors;
      sizing.record_young(pause);
    }
    EXPECT_LE(late, 2) << seed;
  }
}

TEST_F(NumaGenHeapSizingTest, eden_leaves_room_for_survivors) {
  full(0.1, 400 * M);
  for (int i = 0; i < 10; i++) {
    young(0.2, 400 * M, 1.0);
  }
  EXPECT_EQ(272U, _sizing.eden_budget() / M) << "less than half of what is free";
}

TEST_F(NumaGenHeapSizingTest, eden_leaves_room_for_a_workers_chunks_unless_the_next_pause_is_full) {
  NumaGenHeapSizing::Settings many_nodes = settings();
  many_nodes.open_chunks = 8 * M;
  NumaGenHeapSizing sizing(many_nodes);
  sizing.record_full({0.1, 0.9, 0, 0, 981 * M, 981 * M}, false);
  EXPECT_NEAR(11 * M / 1.15, sizing.eden_budget(), 1);
  EXPECT_FALSE(sizing.is_out_of_room());

  sizing.record_full({0.1, 0.9, 0, 0, 990 * M, 990 * M}, false);
  EXPECT_EQ(10 * M, sizing.eden_budget());
  EXPECT_TRUE(sizing.is_out_of_room());
}

TEST_F(NumaGenHeapSizingTest, the_price_of_the_eden_is_that_of_the_largest_for_which_there_is_room) {
  const auto price_after = [](size_t eden, size_t max_eden = 20 * M) {
    NumaGenHeapSizing::Settings limited = settings();
    limited.max_eden = max_eden;
    NumaGenHeapSizing sizing(limited);
    for (int i = 0; i < 100; i++) {
      sizing.record_young({0.002, 10, eden, 0, 0, 0});
    }
    return sizing.seconds_per_eden_byte() * 20 * M;
  };
  EXPECT_NEAR(0.002, price_after(20 * M), 1e-6);
  EXPECT_NEAR(0.002, price_after(1 * M), 1e-6) << "an early pause";
  EXPECT_NEAR(0.0002, price_after(20 * M, 200 * M), 1e-6) << "an eden that has had no reason to grow";
  full(0.5, 10 * M, true /* was_requested */);
  EXPECT_EQ(0, _sizing.seconds_per_eden_byte());
}

TEST_F(NumaGenHeapSizingTest, full_when_old_data_has_doubled) {
  full(0.1, 100 * M);
  young(0.001, 200 * M);
  EXPECT_FALSE(_sizing.is_out_of_room());
  young(0.001, 201 * M);
  EXPECT_TRUE(_sizing.is_out_of_room());
}

TEST_F(NumaGenHeapSizingTest, young_arrays_take_room_but_need_none_for_copying) {
  NumaGenHeapSizing::Settings large_eden = settings();
  large_eden.initial_eden = 500 * M;
  NumaGenHeapSizing sizing(large_eden);
  NumaGenHeapSizing::Pause pause = {0.001, 1, 500 * M, 500 * M, 780 * M, 0};
  pause.large_after = 780 * M;
  sizing.record_young(pause);
  EXPECT_NEAR(100 * M, sizing.eden_budget(), 1);
  EXPECT_TRUE(sizing.is_crowded());
  EXPECT_FALSE(sizing.is_out_of_room());
}

TEST_F(NumaGenHeapSizingTest, a_requested_collection_gives_memory_back) {
  for (int i = 0; i < 10; i++) {
    young(0.2, 0);
  }
  EXPECT_GE(full(0.1, 10 * M), 500 * M);
  EXPECT_EQ(40 * M, full(0.1, 10 * M, true));
  EXPECT_EQ(30 * M, _sizing.eden_budget());
  EXPECT_EQ(20 * M, full(0.1, 10 * M, true, 0.5));
  EXPECT_EQ(8 * M, full(0.1, 0, true));
}

TEST_F(NumaGenHeapSizingTest, thrashing_takes_five_futile_pauses_in_a_row) {
  for (int i = 0; i < 4; i++) {
    full(0.99, 990 * M);
  }
  full(0.99, 900 * M);
  for (int i = 0; i < 5; i++) {
    EXPECT_FALSE(_sizing.is_thrashing());
    full(0.99, 990 * M);
  }
  EXPECT_TRUE(_sizing.is_thrashing());
}

TEST_F(NumaGenHeapSizingTest, requested_pauses_neither_cause_nor_hide_thrashing) {
  for (int i = 0; i < 5; i++) {
    EXPECT_FALSE(_sizing.is_thrashing());
    full(0.99, 990 * M);
    full(0.99, 990 * M, true);
  }
  EXPECT_TRUE(_sizing.is_thrashing());
}

TEST_F(NumaGenHeapSizingTest, the_last_room_lasts_for_the_pauses_that_help_a_marking) {
  _sizing.record_live(200 * M);
  young(0.01, 930 * M, 1);
  _sizing.set_helping_pauses(5);
  EXPECT_NEAR(4 * M, _sizing.eden_budget(), M) << "a full pause would come at 950 MB";
}

TEST_F(NumaGenHeapSizingTest, what_was_born_old_a_moment_ago_may_come_back_as_survivors) {
  const auto eden_after = [](double pretenured_share) {
    NumaGenHeapSizing sizing(settings());
    sizing.record_live(400 * M);
    for (int i = 0; i < 20; i++) {
      NumaGenHeapSizing::Pause pause = {0.2, 0.8, sizing.eden_budget(), 0, 500 * M, 500 * M};
      pause.pretenured = i < 15 ? static_cast<size_t>(static_cast<double>(pause.eden) * pretenured_share) : 0;
      sizing.record_young(pause);
    }
    return sizing.eden_budget();
  };
  EXPECT_GT(eden_after(0), 400 * M);
  EXPECT_LT(eden_after(0.9), 250 * M);
}
