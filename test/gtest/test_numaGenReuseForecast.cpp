// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenReuseForecast.hpp"

#include "unittest.hpp"

// A marking has left 400 MB of garbage, half of it in ranges. Objects have filled 80 of the first 100 MB of those.
class NumaGenReuseForecastTest : public ::testing::Test {
protected:
  NumaGenReuseForecast _forecast{1 * G};

  NumaGenReuseForecastTest() {
    _forecast.start_cycle(400 * M, 0);
    _forecast.record_pause({200 * M, 0, 0, 200 * M}, 0, 0);
    _forecast.record_pause({0, 100 * M, 80 * M}, 80 * M, 80 * M);
  }

  double reusable_megabytes(size_t free, bool is_scrubbing = false) const {
    return static_cast<double>(_forecast.reusable(free, is_scrubbing)) / M;
  }
};

TEST(NumaGenReuseForecast, ranges_that_were_all_evacuated_are_expected_again_if_data_is_born_old) {
  NumaGenReuseForecast forecast(1 * G);
  EXPECT_EQ(0, forecast.outlook().yield);
  forecast.start_cycle(400 * M, 400 * M);
  forecast.record_pause({0, 0, 0, 300 * M}, 100 * M, 0);
  EXPECT_EQ(0U, forecast.outlook().reused(400 * M, 1 * G));
  forecast.record_pause({}, 100 * M, 100 * M);
  EXPECT_EQ(0U, forecast.reusable(1 * G, false));
  EXPECT_EQ(300 * M, forecast.outlook().reused(400 * M, 1 * G));
}

TEST_F(NumaGenReuseForecastTest, the_other_ranges_will_be_filled_as_those_were) {
  EXPECT_NEAR(80, reusable_megabytes(1 * G), 0.1);
  EXPECT_NEAR(0.4, _forecast.outlook().yield, 0.001);
}

TEST_F(NumaGenReuseForecastTest, an_eighth_of_the_room_is_in_free_chunks) {
  EXPECT_NEAR(35, reusable_megabytes(5 * M), 0.1);
  EXPECT_EQ(0, reusable_megabytes(0));
}

TEST_F(NumaGenReuseForecastTest, ranges_count_before_the_scrubber_has_listed_them) {
  _forecast.start_cycle(150 * M, 50 * M);
  _forecast.record_pause({10 * M}, 0, 0);
  EXPECT_NEAR(40, reusable_megabytes(1 * G, true), 0.1);
  EXPECT_NEAR(8, reusable_megabytes(1 * G, false), 0.1);
}

TEST_F(NumaGenReuseForecastTest, ranges_that_threads_leave_alone_stop_counting) {
  _forecast.record_pause({}, 100 * M, 100 * M);
  EXPECT_LT(reusable_megabytes(100 * M), 1) << "as when they are on another node";
}

TEST_F(NumaGenReuseForecastTest, what_is_born_old_after_the_last_range_would_have_used_one) {
  _forecast.record_pause({0, 100 * M, 80 * M}, 80 * M, 80 * M);
  _forecast.record_pause({}, 200 * M, 100 * M);
  EXPECT_NEAR(1, _forecast.outlook().per_free_byte, 0.01);
}

TEST_F(NumaGenReuseForecastTest, ranges_stop_counting_when_nothing_has_been_born_old_for_long) {
  _forecast.record_pause({}, 0, 0, 100 * M);
  EXPECT_NEAR(80, reusable_megabytes(100 * M), 0.1);
  _forecast.record_pause({}, 0, 0, 10 * G);
  EXPECT_LT(reusable_megabytes(100 * M), 1);
}
