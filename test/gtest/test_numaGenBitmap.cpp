// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenCardTable.hpp"
#include "gc/numagen/memory/numaGenObjectStarts.hpp"
#include "gc/numagen/memory/numaGenPublicMap.hpp"
#include "utilities/growableArray.hpp"

#include "unittest.hpp"
#include "utilities/ostream.hpp"

// Side tables for a small heap that is never touched.
class NumaGenTablesTest : public ::testing::Test {
protected:
  static const size_t Cards = 16;
  static const size_t Words = Cards * NumaGenCardWords;

  HeapWord* const _heap = reinterpret_cast<HeapWord*>(size_t(64) * G);
  HeapWord* const _end = _heap + Words;
  uint64_t _bit_storage[Cards] = {};
  alignas(uint64_t) uint8_t _byte_storage[Cards] = {};

  HeapWord* card(size_t index) const { return _heap + index * NumaGenCardWords; }

  void expect_set_exactly(const NumaGenBitmap& bitmap, size_t first, size_t count) const {
    for (size_t word = 0; word < Words; word++) {
      ASSERT_EQ(word >= first && word < first + count, bitmap.is_set(_heap + word))
          << first << "+" << count << " at " << word;
    }
  }
};

TEST_F(NumaGenTablesTest, bitmap_sets_exactly_the_extent) {
  const size_t firsts[] = {0, 1, 62, 63, 64, 100};
  const size_t counts[] = {1, 2, 63, 64, 65, 128, 300};
  NumaGenBitmap bitmap;
  bitmap.initialize(_heap, _bit_storage);
  for (const size_t first : firsts) {
    for (const size_t count : counts) {
      bitmap.set(_heap + first, count);
      expect_set_exactly(bitmap, first, count);
      bitmap.clear_cards(MemRegion(_heap, _end));

      EXPECT_TRUE(bitmap.try_set(_heap + first, count));
      EXPECT_FALSE(bitmap.try_set(_heap + first, count));
      expect_set_exactly(bitmap, first, count);
      bitmap.clear_cards(MemRegion(_heap, _end));
    }
  }
}

TEST_F(NumaGenTablesTest, bitmap_keeps_neighbours) {
  NumaGenBitmap bitmap;
  bitmap.initialize(_heap, _bit_storage);
  bitmap.set(_heap + 10, 60);
  EXPECT_TRUE(bitmap.try_set(_heap + 70, 5));
  EXPECT_TRUE(bitmap.try_set(_heap + 8, 2));
  expect_set_exactly(bitmap, 8, 67);
}

TEST_F(NumaGenTablesTest, bitmap_finds_and_counts) {
  NumaGenBitmap bitmap;
  bitmap.initialize(_heap, _bit_storage);
  EXPECT_EQ(_end, bitmap.next_set(_heap, _end));

  bitmap.set(_heap + 60, 6);
  bitmap.set(_heap + 70, 2);
  bitmap.set(_end - 1, 1);
  EXPECT_EQ(_heap + 60, bitmap.next_set(_heap, _end));
  EXPECT_EQ(_heap + 70, bitmap.next_set(_heap + 66, _end));
  EXPECT_EQ(_end - 1, bitmap.next_set(_heap + 72, _end));
  EXPECT_EQ(card(4), bitmap.next_set(_heap + 72, card(4)));
  EXPECT_EQ(_end, bitmap.next_set(_end, _end));

  EXPECT_EQ(0U, bitmap.count_below(_heap + 60));
  EXPECT_EQ(2U, bitmap.count_below(_heap + 70));
  EXPECT_EQ(4U, bitmap.count_in(MemRegion(card(1), card(2))));
  EXPECT_EQ(9U, bitmap.count_in(MemRegion(_heap, _end)));
}

TEST_F(NumaGenTablesTest, filter_covers_every_card_of_a_published_object) {
  NumaGenPublicMap map;
  map.initialize(_heap, _bit_storage, _byte_storage);
  map.make_cards_private(MemRegion(_heap, _end));
  map.publish(card(2) - 1, NumaGenCardWords + 2);
  for (size_t index = 0; index < Cards; index++) {
    EXPECT_EQ(index >= 1 && index <= 3, map.card_has_public(card(index))) << index;
  }
  EXPECT_FALSE(map.is_public(card(1)));
  EXPECT_TRUE(map.is_public(card(3)));
  EXPECT_FALSE(map.is_public(card(3) + 1));
}

TEST_F(NumaGenTablesTest, fresh_cards_become_public_without_a_write_to_the_bitmap) {
  NumaGenPublicMap map;
  map.initialize(_heap, _bit_storage, _byte_storage);
  map.publish_fresh_cards(MemRegion(_heap, _end));
  for (size_t index = 0; index < Cards; index++) {
    EXPECT_TRUE(map.card_has_public(card(index)) && map.is_public(card(index) + index)) << index;
    EXPECT_EQ(0U, _bit_storage[index]) << index;
  }
}

TEST_F(NumaGenTablesTest, dirty_cards_come_in_runs) {
  NumaGenCardTable cards;
  uint8_t chunk_flag = 0;
  cards.initialize(_heap, _byte_storage, &chunk_flag);
  cards.clean(MemRegion(_heap, _end));
  GrowableArrayCHeap<MemRegion, mtTest> runs;
  const auto no_note = [](void* field) { ADD_FAILURE(); };
  const auto collect = [&](MemRegion run, bool is_dirty) { runs.push(run); };
  cards.take(MemRegion(_heap, _end), no_note, collect);
  EXPECT_TRUE(runs.is_empty());
  EXPECT_FALSE(cards.is_flagged(0));

  cards.dirty(card(2) + 63);
  EXPECT_TRUE(cards.is_flagged(0));
  cards.unflag(0);
  cards.dirty(card(5) + 60, card(7));
  EXPECT_TRUE(cards.is_flagged(0));
  cards.take(MemRegion(_heap, card(6) + 1), no_note, collect);
  ASSERT_EQ(2, runs.length());
  EXPECT_TRUE(runs.at(0).equals(MemRegion(card(2), card(3))));
  EXPECT_TRUE(runs.at(1).equals(MemRegion(card(5), card(7))));
  EXPECT_FALSE(cards.is_dirty(card(6)));
}

TEST_F(NumaGenTablesTest, notes_name_their_fields_and_remembered_cards_are_told_from_dirty_ones) {
  NumaGenCardTable cards;
  uint8_t chunk_flag = 0;
  cards.initialize(_heap, _byte_storage, &chunk_flag);
  cards.clean(MemRegion(_heap, _end));
  void* const last_field = reinterpret_cast<char*>(card(8)) - BytesPerInt;
  _byte_storage[7] = _byte_storage[8] = _byte_storage[11] = NumaGenCardTable::note_for(last_field);
  for (const size_t index : {9, 10, 11}) {
    cards.remember(card(index));
  }
  EXPECT_TRUE(cards.covers(last_field));
  EXPECT_FALSE(cards.covers(card(7)));

  stringStream found;
  const auto offset = [&](const void* addr) { return pointer_delta(addr, _heap, 1); };
  cards.take(
      MemRegion(_heap, _end), [&](void* field) { found.print("%zu, ", offset(field)); },
      [&](MemRegion run, bool is_dirty) {
        found.print("%s %zu-%zu, ", is_dirty ? "dirty" : "remembered", offset(run.start()), offset(run.end()));
      });
  EXPECT_STREQ("4092, 4604, remembered 4608-5632, dirty 5632-6144, ", found.base());
  EXPECT_FALSE(cards.covers(last_field));
}

TEST_F(NumaGenTablesTest, object_starts_lead_back_from_each_card) {
  uint16_t storage[Cards] = {};
  NumaGenObjectStarts starts;
  starts.initialize(_heap, storage);
  starts.record(_heap, 10);
  starts.record(_heap + 10, 3 * NumaGenCardWords - 10);
  starts.record(card(3), 2);
  EXPECT_EQ(_heap, starts.object_covering(card(0)));
  EXPECT_EQ(_heap + 10, starts.object_covering(card(1)));
  EXPECT_EQ(_heap + 10, starts.object_covering(card(2)));
  EXPECT_EQ(card(3), starts.object_covering(card(3)));
}
