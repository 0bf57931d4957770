// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/migration/numaGenMigrationPolicy.hpp"
#include "numaGenSimulatedNoise.hpp"

#include "unittest.hpp"

// Each node's threads take samples for a second, and the policy reviews them. Its moves happen at once.
class NumaGenMigrationSimulator {
  NumaGenUsage _usage;
  NumaGenMigrationPolicy _policy;
  NumaGenSimulatedNoise _noise;
  GrowableArrayCHeap<NumaGenUsage::Place, mtGC> _places;
  const size_t _stride; // The units lie all over the heap.

  void carry_out(const NumaGenMigrationPolicy::Plan& plan) {
    for (const NumaGenMigrationPolicy::Move& move : plan.by_kernel) {
      _usage.record_move(move.index, move.to);
      relocate(move);
    }
    for (const NumaGenMigrationPolicy::Move& move : plan.by_evacuation) {
      _usage.begin(move.index, relocate(move));
    }
    if (plan.by_evacuation.is_nonempty()) {
      rounds++;
      _usage.forget_uses();
      _policy.record_round(round_seconds);
    }
    refused_bytes = plan.refused;
  }

  const NumaGenUsage::Place& relocate(const NumaGenMigrationPolicy::Move& move) {
    NumaGenUsage::Place& moved = place(move.index / _stride);
    moved.nodes = move.to;
    moved_bytes += moved.bytes();
    return moved;
  }

public:
  const uint nodes;
  const size_t units;
  uint samples_per_second = 200; // On each node.
  double round_seconds = 1;
  NumaGenMigrationPolicy::Limits limits = {SIZE_MAX, {}};

  size_t moved_bytes = 0;
  size_t refused_bytes = 0;
  uint rounds = 0;

  // All units start as single chunks on node 0.
  NumaGenMigrationSimulator(uint nodes, size_t units, unsigned int seed, size_t heap_bytes = 16 * G,
                            size_t bytes_per_second = 64 * M)
    : _usage(heap_bytes / NumaGenChunkBytes, nodes),
      _policy({bytes_per_second, 100 * M}),
      _noise(seed),
      _places(static_cast<int>(units), static_cast<int>(units), {NumaGenUsage::only(0), 1, false}),
      _stride(heap_bytes / NumaGenChunkBytes / units),
      nodes(nodes),
      units(units) {
    for (size_t& room : limits.room) {
      room = SIZE_MAX;
    }
  }

  NumaGenUsage::Place& place(size_t unit) { return _places.at(static_cast<int>(unit)); }
  size_t any_below(size_t limit) {
    return MIN2(static_cast<size_t>(_noise.between(0, static_cast<double>(limit))), limit - 1);
  }
  size_t any_in_part(uint part) { return part * (units / nodes) + any_below(units / nodes); }
  bool chance(double share) { return _noise.between(0, 1) < share; }

  // choose(uint node) returns the unit that the node is using, or SIZE_MAX for none.
  template <typename Function>
  void run(uint seconds, Function choose) {
    for (uint second = 0; second < seconds; second++) {
      for (uint i = 0; i < samples_per_second * nodes; i++) {
        const size_t unit = choose(i % nodes);
        if (unit == SIZE_MAX) {
          continue;
        }
        if (!_usage.is_known(unit * _stride)) {
          _usage.begin(unit * _stride, place(unit));
        }
        _usage.record(unit * _stride, i % nodes);
      }
      _usage.end_period([](size_t index) { return true; });
      NumaGenMigrationPolicy::Plan plan;
      _policy.review(_usage, 1, limits, &plan);
      carry_out(plan);
    }
  }

  // Each node reads the part that is so many after its own.
  void read_parts(uint seconds, uint shift = 0) {
    run(seconds, [&](uint node) { return any_in_part((node + shift) % nodes); });
  }

  void read_all(uint seconds) {
    run(seconds, [&](uint node) { return any_below(units); });
  }

  // Node 1 reads everything, so many times as often as node 0.
  void read_at_ratio(uint seconds, double ratio) {
    run(seconds,
        [&](uint node) { return node == 1 || (node == 0 && chance(1 / ratio)) ? any_below(units) : SIZE_MAX; });
  }

  template <typename Predicate>
  size_t percent_where(Predicate predicate) {
    size_t count = 0;
    for (size_t unit = 0; unit < units; unit++) {
      count += predicate(unit) ? 1 : 0;
    }
    return 100 * count / units;
  }

  size_t percent_with_reader(uint shift = 0) {
    return percent_where([&](size_t unit) { return (place(unit).home() + shift) % nodes == unit / (units / nodes); });
  }

  size_t percent_on(uint node) {
    return percent_where([&](size_t unit) { return place(unit).home() == node; });
  }

  size_t moved_percent() const { return 100 * moved_bytes / (units * NumaGenChunkBytes); }
};

using Simulator = NumaGenMigrationSimulator;

static const unsigned int MigrationSeeds = 5;

TEST_VM(NumaGenMigrationPolicyTest, data_follows_its_reader_once_and_again_after_a_swap) {
  for (const uint nodes : {2U, 4U, 8U}) {
    for (unsigned int seed = 0; seed < MigrationSeeds; seed++) {
      Simulator heap(nodes, nodes * size_t(64), seed);
      heap.read_parts(30);
      EXPECT_GE(heap.percent_with_reader(), 95U);
      heap.read_parts(300);
      EXPECT_LE(heap.moved_percent(), 100 - 100 / nodes);
      EXPECT_LE(heap.rounds, 3U);

      heap.read_parts(30, 1);
      EXPECT_GE(heap.percent_with_reader(1), 95U);
    }
  }
}

TEST_VM(NumaGenMigrationPolicyTest, what_all_read_is_spread_evenly_and_then_stays) {
  for (const uint nodes : {2U, 4U, 8U}) {
    for (unsigned int seed = 0; seed < MigrationSeeds; seed++) {
      Simulator heap(nodes, 256, seed);
      heap.read_all(30);
      for (uint node = 0; node < nodes; node++) {
        EXPECT_NEAR(100.0 / nodes, heap.percent_on(node), 5) << nodes << " nodes, seed " << seed;
      }
      const size_t settled = heap.moved_percent();
      heap.read_all(600);
      EXPECT_LE(heap.moved_percent(), settled + 5) << nodes << " nodes, seed " << seed;
    }
  }
}

TEST_VM(NumaGenMigrationPolicyTest, shared_data_goes_only_to_the_nodes_that_share_it) {
  Simulator heap(8, 256, 1);
  heap.run(60, [&](uint node) { return node == 3 || node == 5 ? heap.any_below(heap.units) : SIZE_MAX; });
  EXPECT_NEAR(50, heap.percent_on(3), 5);
  EXPECT_NEAR(50, heap.percent_on(5), 5);
}

TEST_VM(NumaGenMigrationPolicyTest, data_that_is_rightly_placed_or_unused_stays) {
  Simulator heap(4, 512, 1);
  for (size_t unit = 0; unit < 256; unit++) {
    heap.place(unit).nodes = NumaGenUsage::only(checked_cast<uint>(unit / 64));
  }
  // A tenth of the use is of the other nodes' data.
  heap.run(600,
           [&](uint node) { return heap.chance(0.1) ? heap.any_below(256) : node * size_t(64) + heap.any_below(64); });
  EXPECT_EQ(0U, heap.moved_bytes);
}

TEST_VM(NumaGenMigrationPolicyTest, data_that_is_read_only_once_stays) {
  Simulator heap(2, 4096, 1);
  size_t samples = 0;
  heap.run(300, [&](uint node) { return node == 1 ? samples++ / 20 : SIZE_MAX; });
  EXPECT_EQ(0U, heap.moved_bytes);
}

TEST_VM(NumaGenMigrationPolicyTest, three_times_the_use_wins_the_data) {
  Simulator heap(2, 128, 1);
  heap.read_at_ratio(120, 3);
  EXPECT_GE(heap.percent_on(1), 90U);
}

// Twenty minutes would let every chunk move dozens of times.
TEST_VM(NumaGenMigrationPolicyTest, nothing_bounces_at_any_ratio_near_the_thresholds) {
  for (const double ratio : {1.1, 1.2, 1.3, 1.4, 1.5, 1.7, 1.9, 2.0, 2.1, 2.4}) {
    for (unsigned int seed = 0; seed < MigrationSeeds; seed++) {
      Simulator heap(2, 128, seed);
      heap.read_at_ratio(1200, ratio);
      EXPECT_LE(heap.moved_percent(), 110U) << "ratio " << ratio << ", seed " << seed;
    }
  }
}

TEST_VM(NumaGenMigrationPolicyTest, a_full_node_refuses_and_the_others_are_served) {
  Simulator heap(4, 256, 1);
  heap.limits.room[2] = 0;
  heap.read_parts(120);
  EXPECT_EQ(0U, heap.percent_on(2));
  EXPECT_GE(heap.percent_with_reader(), 72U);
  EXPECT_EQ(16 * M, heap.refused_bytes);
  EXPECT_LE(heap.rounds, 3U);

  heap.limits.room[2] = SIZE_MAX;
  heap.read_parts(10);
  EXPECT_GE(heap.percent_with_reader(), 95U);
}

TEST_VM(NumaGenMigrationPolicyTest, restless_readers_move_no_more_than_the_rate_allows) {
  Simulator heap(2, 128, 1, 16 * G, 256 * K);
  for (uint phase = 0; phase < 100; phase++) {
    heap.read_parts(20, phase % 2);
  }
  EXPECT_LE(heap.moved_bytes, 256 * K * (2000 + 60 + 1));
  EXPECT_GE(heap.moved_bytes, 256 * K * 1000);
}

TEST_VM(NumaGenMigrationPolicyTest, rounds_take_a_tenth_of_the_time_at_most) {
  Simulator heap(2, 128, 1);
  heap.round_seconds = 20;
  for (uint phase = 0; phase < 100; phase++) {
    heap.read_parts(20, phase % 2);
  }
  EXPECT_NEAR(11, heap.rounds, 1);
}

TEST_VM(NumaGenMigrationPolicyTest, a_round_keeps_to_its_limit) {
  Simulator heap(2, 128, 1);
  heap.limits.round = 4 * M;
  heap.read_parts(60);
  EXPECT_EQ(4U, heap.rounds);
  EXPECT_EQ(100U, heap.percent_with_reader());
}

TEST_VM(NumaGenMigrationPolicyTest, an_object_that_no_pause_could_copy_stays) {
  Simulator heap(2, 2, 1);
  heap.place(0).chunks = 101 * M / NumaGenChunkBytes;
  heap.place(1).chunks = 99 * M / NumaGenChunkBytes;
  heap.run(30, [&](uint node) { return node == 1 ? heap.any_below(2) : SIZE_MAX; });
  EXPECT_EQ(0U, heap.place(0).home());
  EXPECT_EQ(1U, heap.place(1).home());
}

TEST_VM(NumaGenMigrationPolicyTest, a_divisible_array_lies_on_exactly_its_users) {
  Simulator heap(8, 1, 1);
  heap.place(0) = {NumaGenUsage::only(0), G / NumaGenChunkBytes, true};
  heap.run(300, [&](uint node) { return node >= 4 || heap.chance(0.05) ? 0 : SIZE_MAX; });
  EXPECT_EQ(0xf0U, heap.place(0).nodes);
  EXPECT_EQ(G, heap.moved_bytes);

  heap.run(30, [&](uint node) { return node == 2 ? 0 : SIZE_MAX; });
  EXPECT_EQ(NumaGenUsage::only(2), heap.place(0).nodes);
  EXPECT_EQ(0U, heap.rounds);
}

TEST_VM(NumaGenMigrationPolicyTest, a_divisible_array_does_not_bounce) {
  for (const double ratio : {1.5, 2.0, 3.0}) {
    Simulator heap(2, 1, 1);
    heap.place(0) = {NumaGenUsage::only(0), G / NumaGenChunkBytes, true};
    heap.read_at_ratio(1200, ratio);
    EXPECT_LE(heap.moved_bytes, 2 * G) << "ratio " << ratio;
    EXPECT_NE(0U, heap.place(0).nodes & NumaGenUsage::only(1));
  }
}

// Eight nodes with 32 busy threads each read 16 GB that lie all over a terabyte.
TEST_VM(NumaGenMigrationPolicyTest, the_used_part_of_a_terabyte_moves_within_a_minute) {
  Simulator heap(8, 16 * G / NumaGenChunkBytes, 1, 1024 * G, 4 * G);
  heap.samples_per_second = 32 * 200;
  heap.read_parts(60);
  EXPECT_GE(heap.percent_with_reader(), 90U);
  EXPECT_LE(heap.moved_percent(), 88U);
}
