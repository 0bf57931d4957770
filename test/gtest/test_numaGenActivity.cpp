// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenActivity.hpp"

#include "unittest.hpp"

class NumaGenActivityTest : public ::testing::Test {
  NumaGenActivity _activity;
  jlong _now_millis = 1;
  jlong _cpu_millis = 0;

protected:
  bool is_busy_after(jlong millis, jlong cpu_millis) {
    _now_millis += millis;
    _cpu_millis += cpu_millis;
    return _activity.is_busy(millis_to_nanos(_now_millis), millis_to_nanos(_cpu_millis), millis_to_nanos(4));
  }
};

TEST_F(NumaGenActivityTest, a_thread_is_busy_as_soon_as_it_has_run) {
  EXPECT_FALSE(is_busy_after(100, 1));
  EXPECT_FALSE(is_busy_after(100, 2));
  EXPECT_TRUE(is_busy_after(100, 2));
}

TEST_F(NumaGenActivityTest, it_stays_busy_through_a_short_rest) {
  EXPECT_TRUE(is_busy_after(100, 50));
  EXPECT_TRUE(is_busy_after(900, 0));
  EXPECT_FALSE(is_busy_after(100, 0));
}

TEST_F(NumaGenActivityTest, a_trickle_never_adds_up) {
  for (int i = 0; i < 100; i++) {
    EXPECT_FALSE(is_busy_after(500, 1));
  }
}

TEST_F(NumaGenActivityTest, rare_looks_ask_for_as_much_in_each_period) {
  is_busy_after(100, 0);
  EXPECT_FALSE(is_busy_after(10000, 30));
  EXPECT_TRUE(is_busy_after(10000, 40));
}
