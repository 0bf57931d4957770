// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/full/numaGenGathering.hpp"

#include "unittest.hpp"

class NumaGenGatheringTest : public ::testing::Test {
protected:
  NumaGenGathering _gathering;
  GrowableArrayCHeap<size_t, mtGC> _distances;

  // A part whose objects each take so many whole chunks.
  void add_part(size_t first, size_t count, std::initializer_list<size_t> objects) {
    NumaGenSlider part;
    for (size_t index = first; index < first + count; index++) {
      part.add(index);
    }
    for (const size_t chunks : objects) {
      part.place((first + part.filled().length()) * NumaGenChunkWords, chunks * NumaGenChunkWords);
    }
    _distances.clear();
    _gathering.add(part, &_distances);
  }
};

TEST_VM_F(NumaGenGatheringTest, parts_close_up) {
  add_part(0, 8, {1, 1, 1});
  EXPECT_TRUE(_gathering.moves().is_empty());
  add_part(8, 8, {2, 1});
  add_part(16, 8, {1});
  ASSERT_EQ(4, _gathering.moves().length());
  for (int i = 0; i < 4; i++) {
    EXPECT_EQ(3U + i, _gathering.moves().at(i).to);
  }
  EXPECT_EQ(16U, _gathering.moves().last().from);
  EXPECT_EQ(10U, _distances.at(0));
}

// Chunk 4 is pinned.
TEST_VM_F(NumaGenGatheringTest, tied_chunks_do_not_part_at_a_gap) {
  add_part(0, 4, {1});
  add_part(5, 8, {1, 3, 1});
  const size_t expected[] = {4, 1, 1, 1, 1};
  ASSERT_EQ(5, _distances.length());
  for (int i = 0; i < 5; i++) {
    EXPECT_EQ(expected[i], _distances.at(i));
  }
}
