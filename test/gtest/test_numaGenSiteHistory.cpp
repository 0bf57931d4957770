// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenSiteHistory.hpp"

#include "unittest.hpp"

// Records the fate until the decision changes, or until that seems hopeless.
static uint samples_until_change(NumaGenSiteHistory* history, bool has_lasted) {
  const bool before = history->is_pretenured();
  uint samples = 0;
  for (; history->is_pretenured() == before && samples < 100; samples++) {
    history->record(has_lasted);
  }
  return samples;
}

TEST(NumaGenSiteHistory, a_site_follows_the_fate_of_its_objects_within_a_few_samples) {
  NumaGenSiteHistory history;
  EXPECT_EQ(8U, samples_until_change(&history, true));
  EXPECT_EQ(100U, samples_until_change(&history, true));
  EXPECT_EQ(9U, samples_until_change(&history, false));
  EXPECT_EQ(100U, samples_until_change(&history, false));
  EXPECT_FALSE(history.is_promising());
  EXPECT_EQ(13U, samples_until_change(&history, true));
}

TEST(NumaGenSiteHistory, a_mixed_site_stays_where_it_is) {
  for (const bool is_pretenured : {false, true}) {
    NumaGenSiteHistory history;
    for (int i = 0; i < 16; i++) {
      history.record(is_pretenured);
    }
    for (int i = 0; i < 100; i++) {
      history.record(i % 8 < 5);
      EXPECT_EQ(is_pretenured, history.is_pretenured());
    }
    EXPECT_TRUE(history.is_promising());
  }
}

TEST(NumaGenSiteHistory, a_site_is_barred_while_markings_find_all_its_samples_dead) {
  NumaGenSiteHistory history;
  samples_until_change(&history, true);
  for (int i = 0; i < 100; i++) {
    history.record_marking(i % 3 == 0);
    EXPECT_TRUE(history.is_pretenured());
  }
  for (int i = 0; i < 300; i++) {
    history.record_marking(false);
  }
  EXPECT_FALSE(history.is_pretenured());
  EXPECT_EQ(100U, samples_until_change(&history, true));
  history.record_marking(true);
  EXPECT_TRUE(history.is_pretenured());
}
