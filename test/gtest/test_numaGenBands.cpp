// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenBands.hpp"

#include "unittest.hpp"

TEST(NumaGenBands, groups_that_fit_the_lines_form_one_band) {
  NumaGenBands bands;
  bands.lay_out(64, 64);
  EXPECT_EQ(64U, bands.open_end());
  EXPECT_EQ(63U, bands.line_of(63));
}

TEST(NumaGenBands, bands_are_as_large_as_the_lines_allow) {
  NumaGenBands bands;
  bands.lay_out(126, 64);
  EXPECT_EQ(63U, bands.size());
  bands.lay_out(127, 64);
  EXPECT_EQ(62U, bands.size());
  bands.lay_out(NumaGenBands::MaxGroups, 64);
  EXPECT_EQ(33U, bands.size());
}

// A waiting group's line changes once, when its band opens, and then the sorter reads the one that it had.
static void check_bands(uint groups, uint lines) {
  NumaGenBands bands;
  bands.lay_out(groups, lines);
  uint first_lines[NumaGenBands::MaxGroups];
  for (uint group = 0; group < groups; group++) {
    first_lines[group] = bands.line_of(group);
  }
  for (uint next = 0; next < groups;) {
    uint users[NumaGenBands::MaxLines] = {};
    for (uint group = next; group < groups; group++) {
      ASSERT_LT(bands.line_of(group), lines);
      ASSERT_TRUE(next == 0 || bands.line_of(group) != bands.former_line());
      users[bands.line_of(group)]++;
    }
    for (uint group = next; group < bands.open_end(); group++) {
      ASSERT_EQ(1U, users[bands.line_of(group)]);
      ASSERT_TRUE(next == 0 || first_lines[group] == bands.former_line());
    }
    for (uint group = bands.open_end(); group < groups; group++) {
      ASSERT_EQ(first_lines[group], bands.line_of(group));
    }
    next = bands.open_end();
    if (next < groups) {
      bands.open_next();
    }
  }
}

TEST(NumaGenBands, every_group_gets_a_line_of_its_own_in_turn) {
  for (const uint lines : {6, 7, 64}) {
    for (uint groups = 1; groups <= numagen_max_groups(lines); groups++) {
      ASSERT_NO_FATAL_FAILURE(check_bands(groups, lines)) << groups << " groups in " << lines << " lines";
    }
  }
}
