// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenWorkerCount.hpp"

#include "unittest.hpp"

class NumaGenWorkerCountTest : public ::testing::Test {
protected:
  NumaGenWorkerCount::Settings _settings{64, 4, 32 * M, true, true};
  NumaGenWorkerCount::Pause _pause{0, 0, 1, SIZE_MAX};

  uint count() const { return NumaGenWorkerCount::choose(_settings, _pause); }
};

TEST_F(NumaGenWorkerCountTest, each_kind_of_work_brings_workers) {
  EXPECT_EQ(1U, count());
  _pause.threads = 64;
  EXPECT_EQ(5U, count());
  _pause.collected = 320 * M;
  EXPECT_EQ(11U, count());
  _pause.traced = 5 * M;
  EXPECT_EQ(21U, count());
  _pause.traced = 1 * G;
  EXPECT_EQ(64U, count());
}

TEST_F(NumaGenWorkerCountTest, a_chosen_number_yields_only_to_lack_of_room) {
  _settings.follows_work = false;
  EXPECT_EQ(64U, count());
  _pause.room = 8 * M;
  EXPECT_EQ(2U, count());
  _pause.room = 0;
  EXPECT_EQ(1U, count());
  _settings.follows_room = false;
  EXPECT_EQ(64U, count());
}
