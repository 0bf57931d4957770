// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenGaps.hpp"
#include "gc/numagen/memory/numaGenPublicMap.hpp"
#include "runtime/os.hpp"

#include "unittest.hpp"

// The tables of one chunk that is never touched.
class NumaGenGapsTest : public ::testing::Test {
protected:
  static const size_t Cards = NumaGenChunkWords / NumaGenCardWords;

  HeapWord* const _bottom = reinterpret_cast<HeapWord*>(size_t(64) * G);
  HeapWord* const _end = _bottom + NumaGenChunkWords;
  uint64_t _bits[Cards] = {};
  uint8_t _filter[Cards] = {};
  NumaGenPublicMap _map;
  NumaGenGaps _gaps;

  NumaGenGapsTest() {
    _map.initialize(_bottom, _bits, _filter);
    _map.make_cards_private(MemRegion(_bottom, _end));
  }

  void publish(size_t offset, size_t words) {
    _map.publish(_bottom + offset, words);
    _gaps.find_in(_map, _bottom);
  }

  // Compares with a search that goes word by word.
  void expect_every_long_run_of_private_words() {
    NumaGenGaps::Sum left = _gaps.sum();
    for (HeapWord *start = _bottom, *end = _bottom; start < _end; start = end + 1) {
      for (end = start; end < _end && !_map.is_public(end);) {
        end++;
      }
      if (pointer_delta(end, start) >= NumaGenGaps::MinWords) {
        ASSERT_EQ(start, _gaps.next_start());
        ASSERT_EQ(pointer_delta(end, start), _gaps.next_words());
        left.count--;
        left.words -= _gaps.next_words();
        _gaps.skip();
      }
    }
    EXPECT_TRUE(_gaps.is_empty());
    EXPECT_EQ(0U, left.count);
    EXPECT_EQ(0U, left.words);
  }
};

TEST_F(NumaGenGapsTest, a_clean_chunk_is_one_gap) {
  EXPECT_TRUE(_gaps.is_empty());
  _gaps.find_in(_map, _bottom);
  expect_every_long_run_of_private_words();
  _gaps.set_whole_chunk(_bottom);
  expect_every_long_run_of_private_words();
}

TEST_F(NumaGenGapsTest, a_public_chunk_has_none) {
  publish(0, NumaGenChunkWords);
  EXPECT_TRUE(_gaps.is_empty());
  EXPECT_EQ(size_t(Cards), _map.count_cards_with_public(_bottom));
}

TEST_F(NumaGenGapsTest, a_gap_needs_a_card_of_words_but_no_whole_card) {
  publish(0, 10);
  publish(10 + NumaGenCardWords, 3);
  const size_t rest = 13 + 2 * NumaGenCardWords - 1;
  publish(rest, NumaGenChunkWords - rest);
  EXPECT_EQ(1U, _gaps.sum().count);
  EXPECT_EQ(_bottom + 10, _gaps.next_start());
  EXPECT_EQ(NumaGenCardWords, _gaps.next_words());
}

TEST_F(NumaGenGapsTest, a_short_rest_is_dropped) {
  publish(NumaGenCardWords + 2, 2);
  EXPECT_EQ(_bottom, _gaps.take(2));
  EXPECT_EQ(_bottom + 2, _gaps.take(2));
  EXPECT_EQ(_bottom + NumaGenCardWords + 4, _gaps.take(2));
}

TEST_F(NumaGenGapsTest, the_most_gaps_that_a_chunk_can_have) {
  for (size_t offset = NumaGenCardWords; offset < NumaGenChunkWords; offset += NumaGenCardWords + 1) {
    publish(offset, 1);
  }
  EXPECT_EQ(504U, _gaps.sum().count);
  expect_every_long_run_of_private_words();
}

TEST_F(NumaGenGapsTest, gaps_are_found_as_a_chunk_fills) {
  unsigned seed = 1;
  for (size_t publications = 0; publications < 2 * Cards; publications++) {
    seed = os::next_random(seed);
    const size_t offset = seed % NumaGenChunkWords;
    publish(offset, MIN2(publications % 16 == 0 ? 150 : 2 + publications % 7, NumaGenChunkWords - offset));
    expect_every_long_run_of_private_words();
  }
}
