// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/full/numaGenSlider.hpp"
#include "runtime/os.hpp"

#include "unittest.hpp"

class NumaGenSliderTest : public ::testing::Test {
protected:
  static const size_t Chunk = NumaGenChunkWords;

  NumaGenSlider _slider;

  void add(size_t first, size_t count) {
    for (size_t index = first; index < first + count; index++) {
      _slider.add(index);
    }
  }
};

TEST_VM_F(NumaGenSliderTest, an_object_crosses_into_an_adjacent_chunk) {
  add(0, 8);
  EXPECT_EQ(0U, _slider.place(4 * Chunk, Chunk / 4 * 3));
  EXPECT_EQ(Chunk / 4 * 3, _slider.place(5 * Chunk, Chunk / 2));
  ASSERT_EQ(2, _slider.filled().length());
  EXPECT_EQ(Chunk / 4, _slider.filled().last().words);
}

TEST_VM_F(NumaGenSliderTest, no_object_crosses_a_gap_in_the_sequence) {
  add(0, 1);
  add(4, 4);
  _slider.place(5 * Chunk, Chunk / 4 * 3);
  EXPECT_EQ(4 * Chunk, _slider.place(6 * Chunk, Chunk / 2));
}

TEST_VM_F(NumaGenSliderTest, little_room_is_not_worth_a_tie) {
  add(0, 8);
  _slider.place(4 * Chunk, Chunk - 8);
  EXPECT_EQ(1 * Chunk, _slider.place(5 * Chunk, 16));
}

TEST_VM(NumaGenSlider, objects_of_any_size_stay_in_order_and_waste_little) {
  const size_t chunks = 4096;
  unsigned int random = 1;
  for (size_t max_words = 64; max_words <= 16 * NumaGenChunkWords; max_words *= 2) {
    NumaGenSlider slider;
    for (size_t index = 0; index < chunks; index++) {
      slider.add(index);
    }
    size_t live = 0;
    size_t end = 0;
    for (size_t source = 0; source + 2 * max_words < chunks * NumaGenChunkWords;) {
      random = static_cast<unsigned int>(os::next_random(random));
      const size_t words = max_words / 2 + random % (max_words / 2);
      const size_t to = slider.place(source, words);
      ASSERT_TRUE(end <= to && to <= source);
      end = to + words;
      live += words;
      source += random % 3 == 0 ? 2 * words : words;
    }
    EXPECT_LE(end - live, live / 50) << "with objects of up to " << max_words << " words";
  }
}
