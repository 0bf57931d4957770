// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/old/numaGenGroups.hpp"

#include "unittest.hpp"

// A hundred chunks each with a tenth, two tenths and so on up to all of their bytes alive.
class NumaGenGroupsTest : public ::testing::Test {
protected:
  NumaGenGroups::Runs _runs;
  NumaGenGroups _groups;

  NumaGenGroupsTest() {
    for (size_t i = 0; i < 1000; i++) {
      _runs.append({i, 1, NumaGenChunkBytes * (10 - i % 10) / 10});
    }
  }

  // In tenths.
  size_t densest_chosen(const NumaGenGroups::Terms& terms) {
    _groups.choose(_runs, terms);
    size_t live = 0;
    for (uint group = 0; group < _groups.count(); group++) {
      _groups.runs_do(group, [&](const NumaGenGroups::Run& run) {
        EXPECT_GE(run.live, live) << "the sparsest go first";
        live = run.live;
      });
    }
    return (live * 10 + 9) / NumaGenChunkBytes;
  }
};

TEST_F(NumaGenGroupsTest, a_dearer_marking_justifies_denser_chunks) {
  EXPECT_EQ(2U, densest_chosen({0.005, 0, 1e-9, 0, false}));
  EXPECT_EQ(6U, densest_chosen({0.1, 0, 1e-9, 0, false}));
  EXPECT_EQ(8U, densest_chosen({100, 0, 1e-9, 0, false}));
}

TEST_F(NumaGenGroupsTest, nothing_is_copied_if_the_marking_has_freed_plenty) {
  _groups.choose(_runs, {0.1, 10 * G, 1e-9, 0, false});
  EXPECT_TRUE(_groups.is_empty());
}

TEST_F(NumaGenGroupsTest, a_shortfall_is_made_up_but_not_from_nearly_full_chunks) {
  _groups.choose(_runs, {0.1, 10 * G, 1e-9, 50 * M, false});
  EXPECT_NEAR(50 * M, _groups.waiting().garbage, NumaGenChunkBytes);
  EXPECT_EQ(8U, densest_chosen({0, 0, 1e-9, SIZE_MAX, false}));
  EXPECT_EQ(10U, densest_chosen({0, 0, 1e-9, 0, true}));
}

TEST_F(NumaGenGroupsTest, a_pause_takes_what_fits_its_work_and_its_room) {
  _groups.choose(_runs, {0, 0, 1e-9, 0, true});
  ASSERT_GT(_groups.count(), 56U);
  ASSERT_LE(_groups.count(), 64U);
  const size_t three = _groups.sum(3).live;
  EXPECT_EQ(3U, _groups.count_within({three, SIZE_MAX}));
  EXPECT_EQ(3U, _groups.count_within({SIZE_MAX, three}));
  EXPECT_EQ(1U, _groups.count_within({0, SIZE_MAX}));
  EXPECT_EQ(0U, _groups.count_within({SIZE_MAX, 0}));
  _groups.set_noted(1, 1 * M);
  EXPECT_EQ(2U, _groups.count_within({three, SIZE_MAX}));

  _groups.advance(_groups.count_within({SIZE_MAX, SIZE_MAX}));
  EXPECT_TRUE(_groups.is_empty());
}

TEST_F(NumaGenGroupsTest, there_are_more_groups_than_lines_only_if_one_would_not_fit_in_a_pause) {
  _groups.choose(_runs, {0, 0, 1e-9, 0, true, 10 * M});
  EXPECT_LE(_groups.count(), 64U);
  _groups.choose(_runs, {0, 0, 1e-9, 0, true, 2 * M});
  EXPECT_NEAR(130, _groups.count(), 10) << "137 MB are alive, and are guessed to need as many cards";
  _groups.choose(_runs, {0, 0, 1e-9, 0, true, 0, 6});
  EXPECT_EQ(12U, _groups.count());
}

TEST_F(NumaGenGroupsTest, groups_with_many_notes_make_the_next_ones_smaller) {
  const NumaGenGroups::Terms terms = {0, 0, 1e-9, 0, true, 10 * M};
  _groups.choose(_runs, terms);
  _groups.set_noted(0, 9 * _groups.sum(1).live);
  _groups.advance(1);
  _groups.choose(_runs, terms);
  EXPECT_NEAR(130, _groups.count(), 10);
}

TEST_F(NumaGenGroupsTest, a_pause_exceeds_its_work_to_keep_up_but_only_to_a_sixty_fourth) {
  _groups.choose(_runs, {0, 0, 1e-9, 0, true, 0});
  ASSERT_EQ(10U, _groups.count() / 64);
  EXPECT_EQ(3U, _groups.count_within({0, SIZE_MAX, _groups.sum(3).garbage}));
  EXPECT_EQ(10U, _groups.count_within({0, SIZE_MAX, SIZE_MAX}));
  EXPECT_EQ(2U, _groups.count_within({0, _groups.sum(2).live, SIZE_MAX}));
  EXPECT_EQ(4U, _groups.count_within({SIZE_MAX, SIZE_MAX, SIZE_MAX, 4}));
}

TEST_F(NumaGenGroupsTest, full_chunks_that_change_node_come_last_and_claim_no_room) {
  const NumaGenGroups::Terms terms = {0.1, 0, 1e-9, 0, false};
  _groups.choose(_runs, terms);
  const size_t freeing_live = _groups.waiting().live;
  for (int i = 0; i < _runs.length(); i += 10) {
    _runs.at(i).is_leaving = true;
  }
  _groups.choose(_runs, terms);
  EXPECT_EQ(freeing_live, _groups.waiting().live);
  EXPECT_EQ(freeing_live + 100 * NumaGenChunkBytes, _groups.sum(_groups.count()).live);

  _groups.advance(_groups.count_within({SIZE_MAX, freeing_live}));
  EXPECT_FALSE(_groups.frees_more());
  EXPECT_FALSE(_groups.is_empty());
  EXPECT_EQ(0U, _groups.waiting().live);
}
