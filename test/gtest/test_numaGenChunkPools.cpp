// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenPagedPools.hpp"
#include "gc/numagen/numa/numaGenTopology.hpp"
#include "runtime/os.hpp"

#include "unittest.hpp"

// Three nodes in a line, and six granules of two strides of two chunks.
class NumaGenChunkPoolsTest : public ::testing::Test {
protected:
  using Zone = NumaGenChunkPools::Zone;

  static const size_t StrideChunks = 2;
  static const size_t GranuleChunks = 4;
  static const size_t Chunks = 6 * GranuleChunks;
  static const int Unbound = -1;

  struct Memory : public NumaGenBacking {
    bool is_committed[Chunks] = {};
    bool is_touched[Chunks] = {};
    int node[Chunks] = {};
    int placed_on[Chunks] = {};
    size_t placed_chunks = 0;
    size_t filled_strides = 0;
    size_t dropped_chunks = 0;
    size_t commit_limit = Chunks;
    bool is_movable = true;

    bool commit(size_t first, size_t count) override {
      if (first + count > commit_limit) {
        return false;
      }
      for (size_t i = first; i < first + count; i++) {
        EXPECT_FALSE(is_committed[i]);
        is_committed[i] = true;
        node[i] = Unbound;
        placed_on[i] = Unbound;
      }
      return true;
    }

    void uncommit(size_t first, size_t count) override {
      for (size_t i = first; i < first + count; i++) {
        EXPECT_TRUE(is_committed[i]);
        EXPECT_TRUE(placed_on[i] == Unbound) << "pages are dropped under all locks";
        is_committed[i] = false;
      }
    }

    void bind(size_t first, size_t count, uint to) override {
      for (size_t i = first; i < first + count; i++) {
        EXPECT_TRUE(is_committed[i]);
        node[i] = static_cast<int>(to);
      }
    }

    void place(size_t first, size_t count, uint to, bool is_filled) override {
      EXPECT_TRUE(count == StrideChunks);
      filled_strides += is_filled ? 1 : 0;
      for (size_t i = first; i < first + count; i++) {
        EXPECT_TRUE(is_committed[i] && placed_on[i] == Unbound) << "placing moves no page";
        placed_on[i] = static_cast<int>(to);
      }
      placed_chunks += count;
    }

    void drop(size_t first, size_t count) override {
      EXPECT_TRUE(count == StrideChunks);
      for (size_t i = first; i < first + count; i++) {
        placed_on[i] = Unbound;
        is_touched[i] = false;
      }
      dropped_chunks += count;
    }

    void touch(size_t first, size_t count) override {
      for (size_t i = first; i < first + count; i++) {
        EXPECT_TRUE(is_committed[i] && !is_touched[i]);
        is_touched[i] = true;
      }
    }

    bool can_change_node() const override { return is_movable; }
  };

  struct Line : public NumaGenMachine {
    Line() {
      add_node(0, "0", "10 20 30");
      add_node(1, "1", "20 10 20");
      add_node(2, "2", "30 20 10");
    }
  };

  Line _machine;
  NumaGenTopology _topology{_machine, _machine.node_ids()};
  Memory _memory;
  NumaGenPagedPools _pools{_topology, &_memory, Chunks, GranuleChunks, StrideChunks};

  bool is_exhausted(uint node, size_t count = 1) { return _pools.take(node, count) == NumaGenChunkPools::NoChunk; }

  void shrink_to(size_t count) {
    NumaGenChunkPools::Granules surplus;
    _pools.find_surplus(count, &surplus);
    for (const size_t granule : surplus) {
      _pools.give_up(granule, []() { return true; });
    }
  }

  void touch_ahead(size_t wanted) {
    while (_pools.try_touch(wanted, 1)) {
    }
  }

  size_t touched_on(int node) const {
    size_t count = 0;
    for (size_t i = 0; i < Chunks; i++) {
      count += _memory.is_touched[i] && _memory.node[i] == node ? 1 : 0;
    }
    return count;
  }
};

TEST_VM_F(NumaGenChunkPoolsTest, only_the_strides_within_a_run_have_no_other_users) {
  _pools.take(0, 1);
  _pools.take(0, 2 * StrideChunks);
  EXPECT_EQ(3 * StrideChunks, _memory.placed_chunks);
  EXPECT_EQ(1U, _memory.filled_strides);
}

TEST_VM_F(NumaGenChunkPoolsTest, a_granule_serves_one_node) {
  EXPECT_EQ(0U, _pools.take(1, 1));
  EXPECT_EQ(4U, _pools.take(2, 1));
  EXPECT_EQ(1U, _pools.take(1, 1));
  EXPECT_EQ(1, _memory.node[3]);
  EXPECT_EQ(2, _memory.node[4]);
  EXPECT_EQ(8U, _pools.committed_chunks());
}

TEST_VM_F(NumaGenChunkPoolsTest, large_objects_come_from_the_high_end_of_what_the_node_has) {
  _pools.put(_pools.take(0, 16), 16);
  EXPECT_EQ(13U, _pools.take(0, 3, Zone::High));
  EXPECT_EQ(0U, _pools.take(0, 1));
  EXPECT_EQ(10U, _pools.take(0, 3, Zone::High));
  _pools.put(13, 3);
  EXPECT_EQ(6U, _pools.take(0, 4, Zone::High)) << "the highest run is too short";
  EXPECT_EQ(1U, _pools.take(0, 5, Zone::High));
  EXPECT_EQ(16U, _pools.committed_chunks());
  EXPECT_EQ(13U, _pools.take(0, 4, Zone::High)) << "the heap grows";
}

TEST_VM_F(NumaGenChunkPoolsTest, the_eden_leaves_the_lowest_chunks_to_the_next_pause) {
  for (size_t chunk = 0; chunk < 6; chunk++) {
    ASSERT_EQ(chunk, _pools.take(0, 1, Zone::Middle));
  }
  _pools.take(0, 2);
  _pools.put(0, 1);
  _pools.put(2, 4);
  _pools.lay_out_zones();
  for (const size_t chunk : {3, 4, 5, 8, 9}) {
    EXPECT_EQ(chunk, _pools.take(0, 1, Zone::Middle));
  }
  EXPECT_EQ(0U, _pools.take(0, 1));
  _pools.put(0, 1);
  _pools.take(0, Chunks - 10, Zone::High);
  EXPECT_EQ(0U, _pools.take(0, 1, Zone::Middle)) << "nothing else is left";
  EXPECT_EQ(2U, _pools.take(0, 1, Zone::Middle));
  EXPECT_EQ(0U, _pools.remote_chunks());
}

TEST_VM_F(NumaGenChunkPoolsTest, a_chunk_is_reused_on_its_node) {
  const size_t chunk = _pools.take(0, 1);
  _pools.take(0, 1);
  _pools.put(chunk, 1);
  EXPECT_NE(chunk, _pools.take(1, 1));
  EXPECT_EQ(chunk, _pools.take(0, 1));
}

TEST_VM_F(NumaGenChunkPoolsTest, a_full_node_spills_to_the_nearest) {
  _pools.take(0, 1);
  _pools.take(1, 1);
  _pools.take(2, 16);
  EXPECT_EQ(0U, _pools.remote_chunks());
  for (int i = 0; i < 6; i++) {
    EXPECT_EQ(i < 3 ? 1 : 0, _memory.node[_pools.take(2, 1)]);
  }
  EXPECT_EQ(6U, _pools.remote_chunks());
  EXPECT_EQ(0U, _pools.remote_chunks(1));
  EXPECT_TRUE(is_exhausted(2));
}

TEST_VM_F(NumaGenChunkPoolsTest, an_unused_granule_moves_rather_than_being_used_remotely) {
  _pools.take(0, Chunks);
  _pools.put(1, 7);
  EXPECT_EQ(4U, _pools.take(2, 1));
  EXPECT_EQ(2, _memory.node[4]);
  EXPECT_EQ(0U, _pools.remote_chunks());
}

TEST_VM_F(NumaGenChunkPoolsTest, a_granule_whose_pages_cannot_move_keeps_its_home) {
  _memory.is_movable = false;
  _pools.take(0, Chunks);
  _pools.put(1, 7);
  shrink_to(0);
  EXPECT_EQ(1U, _pools.take(2, 7));
  EXPECT_EQ(0U, _pools.home(4));
  EXPECT_EQ(7U, _pools.remote_chunks());
}

TEST_VM_F(NumaGenChunkPoolsTest, a_run_spans_granules_and_at_need_nodes) {
  _pools.take(0, 1);
  EXPECT_EQ(1U, _pools.take(0, 6));
  EXPECT_EQ(8U, _pools.take(1, 16));
  _pools.put(8, 2);
  EXPECT_TRUE(is_exhausted(2, 4));
  EXPECT_EQ(7U, _pools.take(2, 3));
}

TEST_VM_F(NumaGenChunkPoolsTest, a_run_is_continued_only_by_free_chunks_of_its_node) {
  EXPECT_EQ(0U, _pools.take(0, 1));
  EXPECT_EQ(4U, _pools.take(1, 1));
  _pools.put(4, 1);
  EXPECT_EQ(1U, _pools.take_after(0, 1));
  EXPECT_EQ(0U, _pools.take_after(0, 1));
  EXPECT_EQ(2U, _pools.take_after(1, 8));
  EXPECT_EQ(4U, _pools.used_chunks());
}

TEST_VM_F(NumaGenChunkPoolsTest, a_failed_commit_loses_nothing) {
  _memory.commit_limit = 8;
  EXPECT_TRUE(is_exhausted(0, 9));
  EXPECT_EQ(0U, _pools.take(0, 8));
}

TEST_VM_F(NumaGenChunkPoolsTest, shrinking_spares_what_is_in_use) {
  ASSERT_TRUE(_pools.commit_initial(Chunks));
  _pools.take(0, 16);
  _pools.put(0, 15);
  shrink_to(8);
  EXPECT_EQ(8U, _pools.committed_chunks());
  shrink_to(0);
  EXPECT_EQ(4U, _pools.committed_chunks());
  EXPECT_TRUE(_memory.is_committed[15]);
}

TEST_VM_F(NumaGenChunkPoolsTest, a_corrected_home_gets_the_free_chunks) {
  _pools.take(0, 1);
  _pools.correct_home(0, 2);
  EXPECT_EQ(1U, _pools.take(2, 1));
  _pools.put(0, 1);
  EXPECT_EQ(0U, _pools.take(2, 1));
}

TEST_VM_F(NumaGenChunkPoolsTest, takes_succeed_exactly_when_a_run_is_free) {
  bool is_taken[Chunks] = {};
  unsigned int seed = 1;
  const auto next = [&](size_t bound) { return (seed = os::next_random(seed)) % bound; };
  for (int step = 0; step < 20000; step++) {
    for (int i = 0; i < 5; i++) {
      const size_t chunk = next(Chunks);
      if (is_taken[chunk]) {
        _pools.put(chunk, 1);
        is_taken[chunk] = false;
      }
    }

    size_t longest = 0;
    size_t run = 0;
    for (const bool taken : is_taken) {
      run = taken ? 0 : run + 1;
      longest = MAX2(longest, run);
    }
    const size_t count = 1 + next(7);
    const size_t first = _pools.take(static_cast<uint>(next(3)), count);
    ASSERT_EQ(count <= longest, first != NumaGenChunkPools::NoChunk);
    for (size_t i = 0; i < count && count <= longest; i++) {
      ASSERT_TRUE(!is_taken[first + i] && _memory.is_committed[first + i]);
      ASSERT_EQ(_pools.home(first + i), static_cast<uint>(_memory.placed_on[first + i]));
      is_taken[first + i] = true;
    }
    if (next(16) == 0) {
      shrink_to(next(Chunks));
      touch_ahead(next(Chunks));
    }
  }
}

TEST_VM_F(NumaGenChunkPoolsTest, touching_ahead_follows_the_demand_and_leaves_the_chunks_free) {
  for (const uint node : {0, 0, 0, 2}) {
    _pools.take(node, 1);
  }
  touch_ahead(8);
  EXPECT_EQ(6U, touched_on(0));
  EXPECT_EQ(0U, touched_on(1));
  EXPECT_EQ(2U, touched_on(2));
  EXPECT_EQ(4U, _pools.used_chunks());
  for (int i = 0; i < 6; i++) {
    EXPECT_TRUE(_memory.is_touched[_pools.take(0, 1)]);
  }
}

TEST_VM_F(NumaGenChunkPoolsTest, used_chunks_need_no_touching_until_they_are_uncommitted) {
  _pools.put(_pools.take(0, 8), 8);
  touch_ahead(8);
  EXPECT_EQ(0U, touched_on(0));
  shrink_to(4);
  touch_ahead(8);
  EXPECT_EQ(4U, touched_on(0));
}

TEST_VM_F(NumaGenChunkPoolsTest, touching_ahead_takes_nothing_from_other_nodes) {
  _pools.put(_pools.take(1, 16), 16);
  _pools.forget_demand();
  _pools.take(0, 1);
  touch_ahead(Chunks);
  EXPECT_EQ(7U, touched_on(0));
  EXPECT_EQ(16U, _pools.free_chunks(1));
  EXPECT_EQ(16U, _pools.adoptable_by(0));
  EXPECT_EQ(4U, _pools.adoptable_by(1)) << "the granule that was only touched";
}

TEST_VM_F(NumaGenChunkPoolsTest, only_the_strides_that_are_taken_are_placed) {
  _pools.take(1, 1);
  _pools.take(1, 1);
  EXPECT_EQ(2U, _memory.placed_chunks);
  _pools.take_after(1, 1);
  EXPECT_EQ(4U, _memory.placed_chunks);
  EXPECT_EQ(1, _memory.placed_on[2]);
}

TEST_VM_F(NumaGenChunkPoolsTest, a_granule_changes_node_one_stride_at_a_time) {
  _pools.take(0, Chunks);
  _pools.put(4, 4);
  EXPECT_EQ(4U, _pools.take(2, 1));
  EXPECT_EQ(2U, _memory.dropped_chunks);
  EXPECT_EQ(5U, _pools.take(2, 2));
  EXPECT_EQ(4U, _memory.dropped_chunks);
  EXPECT_EQ(2, _memory.placed_on[6]);
}

TEST_VM_F(NumaGenChunkPoolsTest, giving_up_a_granule_holds_nothing_between_its_strides) {
  _pools.put(_pools.take(0, 4), 4);
  size_t steps = 0;
  _pools.give_up(0, [&]() {
    EXPECT_EQ(2 * ++steps, _memory.dropped_chunks);
    EXPECT_EQ(0U, _pools.used_chunks());
    _pools.put(_pools.take(1, 1), 1); // At first, this needs all pools' locks.
    return true;
  });
  EXPECT_EQ(2U, steps);
  EXPECT_FALSE(_memory.is_committed[0]);
}

TEST_VM_F(NumaGenChunkPoolsTest, a_granule_that_is_taken_from_meanwhile_stays) {
  _pools.put(_pools.take(0, 4), 4);
  _pools.give_up(0, [&]() { return _pools.take(0, 1) == 0; });
  EXPECT_TRUE(_memory.is_committed[0]);
  EXPECT_EQ(0, _memory.placed_on[0]);
  EXPECT_EQ(1U, _pools.take(0, 3));
  EXPECT_EQ(0, _memory.placed_on[3]);
}

TEST_VM_F(NumaGenChunkPoolsTest, touching_ahead_passes_each_granule_once) {
  _pools.take(0, 1);
  touch_ahead(Chunks);
  EXPECT_EQ(Chunks - 1, touched_on(0));
  EXPECT_EQ(Chunks / GranuleChunks - 1, _pools.searched_granules(0));
}
