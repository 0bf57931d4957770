// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenHeapSizing.hpp"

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
    return _sizing.record_full({pause_share, 1 - pause_share, 0, 0, live, live}, was_requested, max_free_share);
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

TEST_F(NumaGenHeapSizingTest, pause_time_goal_limits_the_eden) {
  NumaGenHeapSizing::Settings limited = settings();
  limited.initial_eden = 300 * M;
  limited.pause_seconds_goal = 0.125;
  NumaGenHeapSizing sizing(limited);
  const auto eden_after_pause = [&](double seconds) {
    sizing.record_young({seconds, 1, sizing.eden_budget(), 0, 0, 0});
    return sizing.eden_budget();
  };
  EXPECT_EQ(64 * M, sizing.eden_budget());
  EXPECT_EQ(128 * M, eden_after_pause(0.001));
  EXPECT_EQ(48 * M, eden_after_pause(0.25));
  EXPECT_EQ(16 * M, eden_after_pause(10));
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
  sizing.record_full({0.1, 0.9, 0, 0, 981 * M, 981 * M}, false, 0.75);
  EXPECT_NEAR(10 * M, sizing.eden_budget(), 1);
  EXPECT_FALSE(sizing.needs_full(991 * M));

  sizing.record_full({0.1, 0.9, 0, 0, 990 * M, 990 * M}, false, 0.75);
  EXPECT_EQ(10 * M, sizing.eden_budget());
  EXPECT_TRUE(sizing.needs_full(995 * M));
}

TEST_F(NumaGenHeapSizingTest, the_price_of_the_eden_is_that_of_pauses_which_filling_it_causes) {
  const auto price_after = [](size_t eden) {
    NumaGenHeapSizing sizing(settings());
    for (int i = 0; i < 100; i++) {
      sizing.record_young({0.002, 10, eden, 0, 0, 0});
    }
    return sizing.seconds_per_eden_byte() * 20 * M;
  };
  EXPECT_NEAR(0.002, price_after(20 * M), 1e-6);
  EXPECT_NEAR(0.002, price_after(1 * M), 1e-6) << "an early pause";
  full(0.5, 10 * M, true /* was_requested */);
  EXPECT_EQ(0, _sizing.seconds_per_eden_byte());
}

TEST_F(NumaGenHeapSizingTest, full_when_old_data_has_doubled) {
  full(0.1, 100 * M);
  young(0.001, 200 * M);
  EXPECT_FALSE(_sizing.needs_full(220 * M));
  young(0.001, 201 * M);
  EXPECT_TRUE(_sizing.needs_full(221 * M));
}

TEST_F(NumaGenHeapSizingTest, full_when_survivors_would_not_fit) {
  full(0.1, 900 * M);
  young(0.001, 900 * M, 0.5);
  EXPECT_FALSE(_sizing.needs_full(950 * M));
  EXPECT_TRUE(_sizing.needs_full(980 * M));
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
