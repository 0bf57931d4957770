// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenTenuring.hpp"

#include "unittest.hpp"

TEST(NumaGenTenuring, survivors_that_do_not_die_are_tenured_early) {
  NumaGenTenuring tenuring(7, true /* is_adaptive */);
  tenuring.record({1000, 0, 15});
  EXPECT_EQ(15U, tenuring.threshold());
  tenuring.record({1900, 900, 15});
  EXPECT_EQ(1U, tenuring.threshold());
  EXPECT_EQ(1 * M, tenuring.survivor_bytes(8 * M));
  tenuring.record({1000, 600, 15});
  EXPECT_EQ(15U, tenuring.threshold());
  EXPECT_EQ(8 * M, tenuring.survivor_bytes(8 * M));
}

TEST(NumaGenTenuring, the_survivor_space_has_the_last_word) {
  NumaGenTenuring tenuring(7, true /* is_adaptive */);
  tenuring.record({1000, 0, 3});
  EXPECT_EQ(3U, tenuring.threshold());
  tenuring.record({1000, 1000, 0});
  EXPECT_EQ(0U, tenuring.threshold());
}

TEST(NumaGenTenuring, a_chosen_threshold_stays) {
  NumaGenTenuring tenuring(7, false /* is_adaptive */);
  tenuring.record({1000, 0, 15});
  tenuring.record({2000, 1000, 15});
  EXPECT_EQ(15U, tenuring.threshold());
}
