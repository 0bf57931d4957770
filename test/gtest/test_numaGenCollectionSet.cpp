// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/policy/numaGenCollectionSet.hpp"

#include "unittest.hpp"

// A hundred chunks each with a tenth, two tenths and so on up to all of their bytes alive.
class NumaGenCollectionSetTest : public ::testing::Test {
protected:
  NumaGenCollectionSet::Runs _runs;
  NumaGenCollectionSet _collection_set;

  NumaGenCollectionSetTest() {
    for (size_t i = 0; i < 1000; i++) {
      _runs.append({i, 1, NumaGenChunkBytes * (10 - i % 10) / 10});
    }
  }

  // In tenths.
  size_t densest_chosen(const NumaGenCollectionSet::Terms& terms) {
    _collection_set.choose(_runs, terms);
    size_t live = 0;
    for (uint group = 0; group < _collection_set.count(); group++) {
      _collection_set.runs_do(group, [&](const NumaGenCollectionSet::Run& run) {
        EXPECT_GE(run.live, live) << "the sparsest go first";
        live = run.live;
      });
    }
    return (live * 10 + 9) / NumaGenChunkBytes;
  }
};

TEST_F(NumaGenCollectionSetTest, a_dearer_marking_justifies_denser_chunks) {
  EXPECT_EQ(2U, densest_chosen({0.005, 0, 0.5e-9, 0, false}));
  EXPECT_EQ(6U, densest_chosen({0.1, 0, 0.5e-9, 0, false}));
  EXPECT_EQ(8U, densest_chosen({100, 0, 0.5e-9, 0, false}));
}

TEST_F(NumaGenCollectionSetTest, nothing_is_copied_if_the_marking_has_freed_plenty) {
  _collection_set.choose(_runs, {0.1, 10 * G, 0.5e-9, 0, false});
  EXPECT_TRUE(_collection_set.is_empty());
}

TEST_F(NumaGenCollectionSetTest, room_that_an_early_marking_has_left_counts_like_what_it_has_freed) {
  NumaGenCollectionSet::Terms terms = {0.1, 200 * M, 0.5e-9, 0, false};
  const size_t after_freeing = densest_chosen(terms);
  terms.freed = 0;
  EXPECT_GT(densest_chosen(terms), after_freeing);
  terms.unused = 200 * M;
  EXPECT_EQ(after_freeing, densest_chosen(terms));
}

TEST_F(NumaGenCollectionSetTest, a_shortfall_is_made_up_but_not_from_nearly_full_chunks) {
  _collection_set.choose(_runs, {0.1, 10 * G, 0.5e-9, 50 * M, false});
  EXPECT_NEAR(50 * M, _collection_set.waiting().garbage, NumaGenChunkBytes);
  EXPECT_EQ(8U, densest_chosen({0, 0, 0.5e-9, SIZE_MAX, false}));
  EXPECT_EQ(10U, densest_chosen({0, 0, 0.5e-9, 0, true}));
}

TEST_F(NumaGenCollectionSetTest, garbage_that_will_be_reused_stays_as_far_as_free_chunks_last) {
  NumaGenCollectionSet::Terms terms = {0.1, 0, 0.5e-9, 50 * M, false};
  terms.garbage = 112 * M;
  terms.reuse = {0.95, 7};
  terms.room = 100 * M;
  _collection_set.choose(_runs, terms);
  EXPECT_TRUE(_collection_set.is_empty());

  terms.shortfall = 1 * G;
  _collection_set.choose(_runs, terms);
  EXPECT_TRUE(_collection_set.is_empty()) << "copying would make up next to nothing";

  terms.room = -10 * static_cast<ssize_t>(M);
  _collection_set.choose(_runs, terms);
  EXPECT_NEAR(22 * M, _collection_set.waiting().garbage, 1 * M) << "an eighth of what is left beyond the debt";

  terms.room = 100 * M;
  terms.shortfall = 0;
  terms.reuse.yield = 0.01;
  EXPECT_GE(densest_chosen(terms), 5U);
}

TEST_F(NumaGenCollectionSetTest, a_pause_takes_what_fits_its_work_and_its_room) {
  _collection_set.choose(_runs, {0, 0, 0.5e-9, 0, true});
  ASSERT_GT(_collection_set.count(), 56U);
  ASSERT_LE(_collection_set.count(), 64U);
  const size_t three = _collection_set.sum(3).live;
  EXPECT_EQ(3U, _collection_set.count_within({three, SIZE_MAX}));
  EXPECT_EQ(3U, _collection_set.count_within({SIZE_MAX, three}));
  EXPECT_EQ(1U, _collection_set.count_within({0, SIZE_MAX}));
  EXPECT_EQ(0U, _collection_set.count_within({SIZE_MAX, 0}));
  EXPECT_EQ(1U, _collection_set.count_within({0, SIZE_MAX, SIZE_MAX}));
  EXPECT_EQ(3U, _collection_set.count_within({0, SIZE_MAX, SIZE_MAX, UINT_MAX, three})) << "if garbage is urgent";
  _collection_set.set_card_bytes(1, 1 * M);
  EXPECT_EQ(2U, _collection_set.count_within({three, SIZE_MAX}));

  _collection_set.advance(_collection_set.count_within({SIZE_MAX, SIZE_MAX}));
  EXPECT_TRUE(_collection_set.is_empty());
}

TEST_F(NumaGenCollectionSetTest, there_are_more_groups_than_sets_only_if_one_would_not_fit_in_a_pause) {
  _collection_set.choose(_runs, {0, 0, 0.5e-9, 0, true, 10 * M});
  EXPECT_LE(_collection_set.count(), 64U);
  _collection_set.choose(_runs, {0, 0, 0.5e-9, 0, true, 2 * M});
  EXPECT_NEAR(130, _collection_set.count(), 10) << "137 MB are alive, and are guessed to need as many cards";
  _collection_set.choose(_runs, {0, 0, 0.5e-9, 0, true, 0, 6});
  EXPECT_EQ(12U, _collection_set.count());
}

TEST_F(NumaGenCollectionSetTest, groups_with_large_remembered_sets_make_the_next_ones_smaller) {
  const NumaGenCollectionSet::Terms terms = {0, 0, 0.5e-9, 0, true, 10 * M};
  _collection_set.choose(_runs, terms);
  _collection_set.set_card_bytes(0, 9 * _collection_set.sum(1).live);
  _collection_set.advance(1);
  _collection_set.choose(_runs, terms);
  EXPECT_NEAR(130, _collection_set.count(), 10);
}

TEST_F(NumaGenCollectionSetTest, a_pause_exceeds_its_work_to_keep_up_but_only_to_a_sixty_fourth) {
  _collection_set.choose(_runs, {0, 0, 0.5e-9, 0, true, 0});
  ASSERT_EQ(10U, _collection_set.count() / 64);
  EXPECT_EQ(3U, _collection_set.count_within({0, SIZE_MAX, _collection_set.sum(3).garbage}));
  EXPECT_EQ(10U, _collection_set.count_within({0, SIZE_MAX, SIZE_MAX}));
  EXPECT_EQ(2U, _collection_set.count_within({0, _collection_set.sum(2).live, SIZE_MAX}));
  EXPECT_EQ(4U, _collection_set.count_within({SIZE_MAX, SIZE_MAX, SIZE_MAX, 4}));
}

TEST_F(NumaGenCollectionSetTest, full_chunks_that_change_node_come_last_and_claim_no_room) {
  const NumaGenCollectionSet::Terms terms = {0.1, 0, 0.5e-9, 0, false};
  _collection_set.choose(_runs, terms);
  const size_t freeing_live = _collection_set.waiting().live;
  for (int i = 0; i < _runs.length(); i += 10) {
    _runs.at(i).is_leaving = true;
  }
  _collection_set.choose(_runs, terms);
  EXPECT_EQ(freeing_live, _collection_set.waiting().live);
  EXPECT_EQ(freeing_live + 100 * NumaGenChunkBytes, _collection_set.sum(_collection_set.count()).live);

  _collection_set.advance(_collection_set.count_within({SIZE_MAX, freeing_live}));
  EXPECT_FALSE(_collection_set.frees_more());
  EXPECT_FALSE(_collection_set.is_empty());
  EXPECT_EQ(0U, _collection_set.waiting().live);
}

TEST_F(NumaGenCollectionSetTest, a_group_with_a_popular_object_is_passed_over_if_it_fits_no_pause) {
  _collection_set.choose(_runs, {100, 0, 0.5e-9, 0, false, 4 * M});
  const NumaGenHeapSizing::Evacuation before = _collection_set.sum(1);
  _collection_set.set_card_bytes(0, 100 * M);
  EXPECT_FALSE(_collection_set.stays(0)) << "small objects could have so many";
  _collection_set.set_card_bytes(0, 10 * G, false /* is_exact */);
  EXPECT_FALSE(_collection_set.stays(0)) << "they may be another group's";
  _collection_set.set_card_bytes(0, 10 * G);
  ASSERT_TRUE(_collection_set.stays(0));
  EXPECT_EQ(before.live, _collection_set.sum(1).work) << "its own cards are read";
  EXPECT_EQ(0U, _collection_set.sum(1).live + _collection_set.sum(1).garbage);

  _collection_set.choose(_runs, {100, 0, 0.5e-9, 0, false, 4 * G});
  _collection_set.set_card_bytes(0, 10 * G);
  EXPECT_FALSE(_collection_set.stays(0));
}

TEST_F(NumaGenCollectionSetTest, a_group_that_is_not_worth_its_cards_breaks_the_goal_only_if_it_is_needed) {
  const auto stays = [&](size_t shortfall, size_t group_work, size_t card_bytes) {
    _collection_set.choose(_runs, {0.1, 0, 0.5e-9, shortfall, false, group_work});
    _collection_set.set_card_bytes(0, card_bytes);
    return _collection_set.stays(0);
  };
  EXPECT_TRUE(stays(0, 1 * M, 50 * M));
  EXPECT_FALSE(stays(0, 1 * M, 5 * M)) << "it still pays";
  EXPECT_FALSE(stays(0, 20 * M, 50 * M)) << "it fits in a pause";
  EXPECT_FALSE(stays(1 * M, 1 * M, 50 * M)) << "old data lacks room";
  _collection_set.set_card_bytes(1, 50 * M);
  EXPECT_TRUE(_collection_set.stays(1)) << "the first group makes up for that";
}

TEST_F(NumaGenCollectionSetTest, groups_that_stay_hold_up_neither_a_marking_nor_a_migration) {
  const auto fill_sets = [&]() {
    _collection_set.choose(_runs, {0.1, 0, 0.5e-9, 0, false, 1 * M});
    for (uint group = 0; group < _collection_set.count(); group++) {
      _collection_set.set_card_bytes(group, 50 * M);
    }
  };
  fill_sets();
  EXPECT_FALSE(_collection_set.frees_more());
  _runs.at(9).is_leaving = true;
  fill_sets();
  EXPECT_FALSE(_collection_set.stays(0));
  EXPECT_TRUE(_collection_set.frees_more());
}

TEST_F(NumaGenCollectionSetTest, chunks_of_small_objects_make_smaller_groups) {
  for (int i = 0; i < _runs.length(); i++) {
    _runs.at(i).objects = _runs.at(i).live / (i % 10 == 9 ? 16 : 1024);
  }
  _collection_set.choose(_runs, {0, 0, 0.5e-9, 0, true});
  EXPECT_NEAR(64, _collection_set.count(), 8);
  EXPECT_LT(20 * _collection_set.sum(1).live, _collection_set.sum(30).live - _collection_set.sum(27).live);
}
