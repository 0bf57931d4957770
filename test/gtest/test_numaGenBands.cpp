// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenBands.hpp"

#include "unittest.hpp"

TEST(NumaGenBands, groups_that_fit_the_sets_form_one_band) {
  NumaGenBands bands;
  bands.lay_out(64, 64);
  EXPECT_EQ(64U, bands.open_end());
  EXPECT_EQ(63U, bands.set_of(63));
}

TEST(NumaGenBands, bands_are_as_large_as_the_sets_allow) {
  NumaGenBands bands;
  bands.lay_out(126, 64);
  EXPECT_EQ(63U, bands.size());
  bands.lay_out(127, 64);
  EXPECT_EQ(62U, bands.size());
  bands.lay_out(NumaGenBands::MaxGroups, 64);
  EXPECT_EQ(33U, bands.size());
}

// A waiting group's set changes once, when its band opens, and then the sorter reads the one that it had.
static void check_bands(uint groups, uint sets) {
  NumaGenBands bands;
  bands.lay_out(groups, sets);
  uint first_sets[NumaGenBands::MaxGroups];
  for (uint group = 0; group < groups; group++) {
    first_sets[group] = bands.set_of(group);
  }
  for (uint next = 0; next < groups;) {
    uint users[NumaGenBands::MaxSets] = {};
    for (uint group = next; group < groups; group++) {
      ASSERT_LT(bands.set_of(group), sets);
      ASSERT_TRUE(next == 0 || bands.set_of(group) != bands.former_set());
      users[bands.set_of(group)]++;
    }
    for (uint group = next; group < bands.open_end(); group++) {
      ASSERT_EQ(1U, users[bands.set_of(group)]);
      ASSERT_TRUE(next == 0 || first_sets[group] == bands.former_set());
    }
    for (uint group = bands.open_end(); group < groups; group++) {
      ASSERT_EQ(first_sets[group], bands.set_of(group));
    }
    next = bands.open_end();
    if (next < groups) {
      bands.open_next();
    }
  }
}

TEST(NumaGenBands, every_group_gets_a_set_of_its_own_in_turn) {
  for (const uint sets : {6, 7, 64}) {
    for (uint groups = 1; groups <= numagen_max_groups(sets); groups++) {
      ASSERT_NO_FATAL_FAILURE(check_bands(groups, sets)) << groups << " groups in " << sets << " sets";
    }
  }
}
