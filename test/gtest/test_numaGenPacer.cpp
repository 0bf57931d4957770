// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenPacer.hpp"

#include "numaGenSimulatedNoise.hpp"
#include "unittest.hpp"

// A heap whose live data is constant, with a pause every tenth of a second. A marking frees what was dead at its start.
class NumaGenPacerSimulation {
  NumaGenSimulatedNoise _noise;
  NumaGenPacer _pacer;
  NumaGenPacer::State _state;
  const size_t _live;
  double _marking_seconds = 0; // Zero between markings.
  double _marked_seconds = 0;
  size_t _dead_at_start = 0;

public:
  int markings = 0;
  size_t peak = 0;

  NumaGenPacerSimulation(unsigned int seed, size_t live, size_t ceiling, const NumaGenPacer::Settings& settings)
    : _noise(seed), _pacer(settings), _state{live, 0, ceiling, ceiling}, _live(live) {}

  void run(int pauses, size_t tenured_per_second, double marking_seconds) {
    markings = 0;
    peak = 0;
    for (int i = 0; i < pauses; i++) {
      const bool starts = _marking_seconds == 0 && _pacer.should_start(_state);
      const size_t tenured = static_cast<size_t>(static_cast<double>(tenured_per_second) * _noise.between(0.07, 0.13));
      _state.old += tenured;
      peak = MAX2(peak, _state.old);
      _marked_seconds += 0.1;
      const bool finishes = _marking_seconds != 0 && _marked_seconds >= _marking_seconds;
      if (starts) {
        markings++;
        _marking_seconds = marking_seconds * _noise.between(0.9, 1.1);
        _marked_seconds = 0;
        _dead_at_start = _state.old - _live;
      } else if (finishes) {
        _pacer.record_marking(_marked_seconds);
        _marking_seconds = 0;
        _state.old -= _dead_at_start;
        _state.live = _live;
      }
      _pacer.record_pause(0.1, tenured, _state.old, finishes);
    }
  }
};

// A full pause would come at 2250. Pauses help with a marking that passes the ceiling.
TEST(NumaGenPacer, markings_end_near_the_ceiling) {
  for (unsigned int seed = 1; seed <= 20; seed++) {
    for (const size_t scale : {M, G}) {
      NumaGenPacerSimulation heap(seed, 1000 * scale, 2000 * scale, {2400 * scale, 1100 * scale, true});
      heap.run(5000, 100 * scale, 2);
      EXPECT_LE(heap.peak, 2050 * scale) << seed;
      EXPECT_LE(heap.markings, 50000 / 650) << seed;
    }
  }
}

TEST(NumaGenPacer, follows_a_change_of_rate) {
  for (unsigned int seed = 1; seed <= 20; seed++) {
    NumaGenPacerSimulation heap(seed, 1000 * M, 2000 * M, {2400 * M, 1100 * M, true});
    heap.run(1000, 20 * M, 2);
    heap.run(100, 200 * M, 2);
    heap.run(1000, 200 * M, 2);
    EXPECT_LE(heap.peak, 2050 * M) << seed;
    heap.run(1000, 20 * M, 2);
    EXPECT_LE(heap.markings, 4) << seed;
  }
}

TEST(NumaGenPacer, old_data_that_does_not_grow_is_marked_once) {
  NumaGenPacerSimulation heap(1, 1990 * M, 2000 * M, {2400 * M, 1100 * M, true});
  heap.run(1000, 0, 2);
  EXPECT_EQ(1, heap.markings);
}

TEST(NumaGenPacer, garbage_that_a_marking_has_left_does_not_start_the_next) {
  NumaGenPacer pacer({2400 * M, 0, true});
  pacer.record_pause(1, 0, 1900 * M, true /* has_collected_old */);
  EXPECT_EQ(1950 * M, pacer.trigger({1900 * M, 1000 * M, 1800 * M, 2000 * M}));
  EXPECT_EQ(50 * M, pacer.headroom({1900 * M, 1000 * M, 1800 * M, 2000 * M}));
  EXPECT_EQ(0U, pacer.headroom({1990 * M, 1000 * M, 1800 * M, 2000 * M}));
}

TEST(NumaGenPacer, a_fixed_occupancy_is_taken_at_its_word) {
  NumaGenPacerSimulation heap(1, 1000 * M, 2000 * M, {2400 * M, 1500 * M, false});
  heap.run(5000, 10 * M, 2);
  EXPECT_NEAR(1520 * M, heap.peak, 10 * M);
}

TEST(NumaGenPacer, an_evacuation_has_to_make_room_for_the_next_marking) {
  NumaGenPacer pacer({2400 * M, 0, true});
  pacer.record_pause(1, 100 * M, 0, false);
  pacer.record_marking(0.8);
  EXPECT_EQ(200 * M, pacer.runway());
  EXPECT_EQ(0U, pacer.shortfall({1600 * M, 1000 * M, 2000 * M, 2000 * M}));
  EXPECT_EQ(100 * M, pacer.shortfall({1900 * M, 1000 * M, 2000 * M, 2000 * M}));
}

TEST(NumaGenPacer, old_data_that_may_have_died_is_marked_ever_more_rarely) {
  NumaGenPacer pacer({1 * G, 0, true});
  pacer.record_allocation(900 * M, 0);
  EXPECT_FALSE(pacer.is_stale(300 * M, 100 * M));
  EXPECT_TRUE(pacer.is_stale(300 * M, 200 * M));
  EXPECT_FALSE(pacer.is_stale(200 * M, 200 * M)) << "too little to matter";
  EXPECT_FALSE(NumaGenPacer({32 * M, 0, true}).is_stale(16 * M, 900 * M)) << "a small heap waits as long";

  pacer.record_start(NumaGenPacer::Cause::Suspicion);
  pacer.record_collection(0);
  EXPECT_FALSE(pacer.is_stale(300 * M, 1900 * M));
  EXPECT_TRUE(pacer.is_stale(300 * M, 2 * G));

  pacer.record_allocation(10 * G, 1 * G);
  EXPECT_FALSE(pacer.is_stale(500 * M, 1900 * M)) << "steady growth leads to markings by itself";

  pacer.record_allocation(400 * M, 200 * M);
  EXPECT_FALSE(pacer.is_stale(500 * M, 900 * M)) << "it has just grown";
  EXPECT_TRUE(pacer.is_stale(500 * M, 1 * G));
}

TEST(NumaGenPacer, soft_references_go_only_when_collections_free_nothing_and_room_is_short) {
  NumaGenPacer pacer({1600 * M, 0, true});
  pacer.record_pause(1, 10 * M, 0, false);
  EXPECT_FALSE(pacer.is_last_chance(1550 * M)) << "nothing is known";
  pacer.record_collection(200 * M);
  EXPECT_FALSE(pacer.is_last_chance(1550 * M));
  pacer.record_collection(50 * M);
  EXPECT_TRUE(pacer.is_last_chance(1490 * M));
  EXPECT_FALSE(pacer.is_last_chance(1470 * M));

  pacer.record_pause(1, 1 * G, 0, false);
  EXPECT_TRUE(pacer.is_last_chance(1150 * M));
  EXPECT_FALSE(pacer.is_last_chance(1050 * M));
}

TEST(NumaGenPacer, only_a_first_marking_that_is_paced_leaves_room_unused) {
  const NumaGenPacer::State at_remark = {500 * M, 0 /* live */, 700 * M /* limit */, 750 * M /* ceiling */};
  NumaGenPacer adaptive({1000 * M, 450 * M, true /* is_adaptive */});
  adaptive.record_start(NumaGenPacer::Cause::Suspicion);
  EXPECT_EQ(0U, adaptive.unused_room(at_remark));
  adaptive.record_start(NumaGenPacer::Cause::Growth);
  EXPECT_EQ(200 * M, adaptive.unused_room(at_remark));
  adaptive.record_marking(1);
  adaptive.record_start(NumaGenPacer::Cause::Growth);
  EXPECT_EQ(0U, adaptive.unused_room(at_remark));

  NumaGenPacer fixed({1000 * M, 450 * M, false /* is_adaptive */});
  fixed.record_start(NumaGenPacer::Cause::Growth);
  EXPECT_EQ(0U, fixed.unused_room(at_remark));
}
