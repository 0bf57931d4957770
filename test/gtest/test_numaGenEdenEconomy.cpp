// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenEdenEconomy.hpp"

#include "unittest.hpp"

// Copying takes a nanosecond for each byte.
class NumaGenEdenEconomyTest : public ::testing::Test {
protected:
  NumaGenEdenEconomy _economy;
  double _fixed_seconds = 0.0002;
  double _allocated_per_second = 1e9;

  // This share of the allocation lives for so long.
  static NumaGenBytesByAge live(double share, size_t lifetime) {
    NumaGenBytesByAge result;
    for (size_t age = 0; age < lifetime; age += M) {
      result.add(age, static_cast<size_t>(share * M));
    }
    return result;
  }

  void pause(int count, size_t eden, double share, size_t lifetime = SIZE_MAX) {
    const size_t age = MIN2(eden, lifetime);
    for (int i = 0; i < count; i++) {
      _economy.record_pause({eden, static_cast<double>(eden) / _allocated_per_second, _fixed_seconds,
                             share * static_cast<double>(age) * 1e-9, live(share, age)});
    }
  }

  size_t eden_mb() const { return _economy.choose(1 * G, 0.1).harmless / M; }
};

TEST_F(NumaGenEdenEconomyTest, data_that_lives_long_gains_nothing_from_a_large_eden) {
  pause(30, 256 * M, 0.3);
  EXPECT_LE(eden_mb(), 8U);
}

TEST_F(NumaGenEdenEconomyTest, the_roots_take_about_a_twentieth_of_the_time) {
  _fixed_seconds = 0.005;
  pause(30, 16 * M, 0.3);
  EXPECT_GE(eden_mb(), 48U);
  EXPECT_LE(eden_mb(), 112U);
}

TEST_F(NumaGenEdenEconomyTest, a_bulk_load_is_forgotten_after_one_eden_that_took_long_to_fill) {
  _fixed_seconds = 0.005;
  pause(30, 256 * M, 0.3);
  EXPECT_GE(eden_mb(), 48U);
  _allocated_per_second = 20e6;
  pause(1, 256 * M, 0.3);
  EXPECT_LE(eden_mb(), 8U);
}

TEST_F(NumaGenEdenEconomyTest, a_long_rest_is_forgotten_once_the_load_is_back) {
  _fixed_seconds = 0.005;
  pause(30, 64 * M, 0.3);
  const size_t before = eden_mb();
  _allocated_per_second = 1e6;
  pause(1, 64 * M, 0.3);
  _allocated_per_second = 1e9;
  pause(16, 64 * M, 0.3);
  EXPECT_GE(eden_mb(), before / 2);
}

TEST_F(NumaGenEdenEconomyTest, a_pause_shows_data_that_dies_within_its_eden) {
  pause(30, 128 * M, 0.5, 32 * M);
  EXPECT_EQ(1024U, eden_mb());
  pause(1, 16 * M, 0.5, 32 * M);
  EXPECT_EQ(1024U, eden_mb()) << "one pause has come early";
  pause(10, 16 * M, 0.5);
  EXPECT_LE(eden_mb(), 8U);
}

TEST_F(NumaGenEdenEconomyTest, a_marking_shows_data_that_dies_later_until_pauses_can) {
  pause(30, 16 * M, 0.5, 128 * M);
  EXPECT_LE(eden_mb(), 8U);
  _economy.record_marking(live(0.5, 128 * M), 2 * G);
  EXPECT_GE(eden_mb(), 512U);
  pause(40, 16 * M, 0.5);
  EXPECT_LE(eden_mb(), 8U) << "no pause has borne it out";
}

TEST_F(NumaGenEdenEconomyTest, a_marking_says_nothing_of_ages_that_it_has_not_counted) {
  pause(30, 16 * M, 0.5);
  _economy.record_marking(live(0.5, 128 * M), 128 * M);
  EXPECT_LE(eden_mb(), 8U);
}

TEST_F(NumaGenEdenEconomyTest, a_large_eden_is_taken_for_nothing_if_only_work_in_progress_survives) {
  _allocated_per_second = 5e7;
  pause(30, 16 * M, 0.5, 4 * M);
  EXPECT_EQ(1024U, eden_mb());
}

TEST_F(NumaGenEdenEconomyTest, a_program_that_loses_little_keeps_short_pauses) {
  _allocated_per_second = 5e7;
  pause(30, 512 * M, 0.5, 128 * M);
  EXPECT_LE(eden_mb(), 8U);
}

TEST_F(NumaGenEdenEconomyTest, pauses_stay_short_if_even_the_longest_would_save_nothing) {
  pause(30, 1 * G, 0.5, 512 * M);
  EXPECT_LE(eden_mb(), 8U);
}
