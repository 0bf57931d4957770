// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenGaps.inline.hpp"
#include "runtime/os.hpp"

#include "unittest.hpp"

// The filter of one chunk that is never touched.
class NumaGenGapsTest : public ::testing::Test {
protected:
  static const size_t Cards = NumaGenChunkWords / NumaGenCardWords;

  HeapWord* const _bottom = reinterpret_cast<HeapWord*>(size_t(64) * G);
  uint8_t _is_public[Cards] = {};

  HeapWord* card(size_t index) const { return _bottom + index * NumaGenCardWords; }

  NumaGenGaps find_gaps() {
    NumaGenCardFlags filter;
    filter.initialize(_bottom, _is_public);
    return NumaGenGaps(filter, _bottom);
  }

  // Compares with a search that goes card by card.
  void expect_every_run_of_two_cards() {
    const NumaGenGaps gaps = find_gaps();
    MemRegion gap(_bottom, _bottom);
    size_t count = 0;
    size_t words = 0;
    for (size_t first = 0, end = 0; first < Cards; first = end + 1) {
      for (end = first; end < Cards && _is_public[end] == 0;) {
        end++;
      }
      if (end - first >= 2) {
        gap = gaps.next(gap.end());
        ASSERT_TRUE(gap.equals(MemRegion(card(first), card(end)))) << first << " to " << end;
        count++;
        words += gap.word_size();
      }
    }
    EXPECT_EQ(card(Cards), gaps.next(gap.end()).start());
    EXPECT_EQ(count, gaps.count());
    EXPECT_EQ(words, gaps.words());
  }
};

TEST_F(NumaGenGapsTest, a_clean_chunk_is_one_gap) {
  EXPECT_EQ(1U, find_gaps().count());
  EXPECT_EQ(NumaGenChunkWords, find_gaps().next(_bottom).word_size());
}

TEST_F(NumaGenGapsTest, single_cards_are_no_gaps) {
  for (size_t index = 1; index < Cards; index += 2) {
    _is_public[index] = NumaGenCardFlags::Set;
  }
  EXPECT_EQ(0U, find_gaps().words());
  EXPECT_TRUE(find_gaps().next(_bottom).is_empty());
}

TEST_F(NumaGenGapsTest, gaps_are_found_as_a_chunk_fills) {
  unsigned seed = 1;
  for (size_t publications = 0; publications < 4 * Cards; publications++) {
    seed = os::next_random(seed);
    _is_public[seed % Cards] = NumaGenCardFlags::Set;
    expect_every_run_of_two_cards();
  }
}
