// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenRangeEconomy.hpp"

#include "unittest.hpp"

class NumaGenRangeEconomyTest : public ::testing::Test {
protected:
  NumaGenRangeEconomy _economy;

  // Each thread pretenures at this rate until the next marking starts.
  size_t length_after(size_t bytes_per_second, uint threads = 1, size_t bytes = 1 * G) {
    const double each = static_cast<double>(bytes) / threads;
    _economy.record_pause(bytes, threads * each * each, each / static_cast<double>(bytes_per_second));
    const size_t before = _economy.min_bytes();
    const bool has_grown = _economy.choose();
    EXPECT_EQ(_economy.min_bytes() > before, has_grown);
    return _economy.min_bytes();
  }
};

TEST_F(NumaGenRangeEconomyTest, the_shortest_ranges_serve_until_something_is_born_old) {
  _economy.record_pause(0, 0, 1);
  EXPECT_FALSE(_economy.choose());
  EXPECT_EQ(128U, _economy.min_bytes());
}

TEST_F(NumaGenRangeEconomyTest, faster_threads_need_longer_ranges_up_to_those_that_always_pay) {
  EXPECT_EQ(128U, length_after(100 * M));
  EXPECT_EQ(256U, length_after(300 * M));
  EXPECT_EQ(512U, length_after(600 * M));
  EXPECT_EQ(512U, length_after(10 * G));
}

TEST_F(NumaGenRangeEconomyTest, many_slow_threads_are_not_a_fast_one) {
  EXPECT_EQ(128U, length_after(100 * M, 128));
  EXPECT_EQ(512U, length_after(600 * M, 128));
}

TEST_F(NumaGenRangeEconomyTest, a_rate_that_wavers_does_not_keep_voiding_the_forecast) {
  EXPECT_EQ(512U, length_after(600 * M));
  EXPECT_EQ(512U, length_after(350 * M));
}

TEST_F(NumaGenRangeEconomyTest, a_bulk_load_outweighs_a_lull_but_not_a_cycle_of_serving) {
  EXPECT_EQ(512U, length_after(1 * G));
  EXPECT_EQ(512U, length_after(1 * M, 1, 100 * K));
  EXPECT_EQ(128U, length_after(100 * M));
}
