// SPDX-License-Identifier: GPL-2.0-only

#include "numaGenSimulatedHeap.hpp"
#include "unittest.hpp"

using SimulatedLoad = NumaGenSimulatedHeap::Load;
using SimulatedTally = NumaGenSimulatedHeap::Tally;

static const double ShortGoal = 0.006;
static const SimulatedLoad AllDies = {};
static const SimulatedLoad AllSurvives = {1};

// Calls function(NumaGenSimulatedHeap&, size_t unit) for heaps of 1,024 units: a gigabyte on two cores and a
// terabyte on 128, each idle and beside busy neighbours, with the user's goal and without.
template <typename Function>
static void on_each_machine(Function function) {
  for (unsigned int seed = 1; seed <= 5; seed++) {
    for (const size_t unit : {M, G}) {
      for (const double slowdown : {1.0, 3.0}) {
        for (const double shortest : {0.2, ShortGoal}) {
          SCOPED_TRACE(testing::Message() << "seed " << seed << ", unit " << unit << ", slowdown " << slowdown
                                          << ", shortest goal " << shortest);
          NumaGenSimulatedHeap heap({1024 * unit, unit == M ? 1.0 : 64.0, slowdown, 0.2, shortest}, seed);
          function(heap, unit);
        }
      }
    }
  }
}

TEST(NumaGenSimulation, a_store_that_replaces_its_rows_needs_no_full_pause_and_keeps_the_goal) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(400 * unit, AllSurvives);
    heap.take_tally();
    heap.allocate(30000 * unit, {0.2, true /* replaces */});
    const SimulatedTally tally = heap.take_tally();
    EXPECT_EQ(0, tally.full_pauses);
    EXPECT_LE(tally.late_pauses, 1 + tally.pauses / 50);
    EXPECT_GE(tally.markings, 10);
    EXPECT_LE(tally.markings, 50);
  });
}

static SimulatedTally replace_rows(NumaGenSimulatedHeap& heap, size_t size, bool is_born_old, double range_fill = 1) {
  SimulatedLoad store = {0.2, true /* replaces */};
  store.is_born_old = is_born_old;
  store.range_fill = range_fill;
  heap.take_tally();
  heap.allocate(size, store);
  return heap.take_tally();
}

TEST(NumaGenSimulation, rows_that_are_born_where_others_have_died_need_little_evacuation) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(400 * unit, AllSurvives);
    const SimulatedTally copied = replace_rows(heap, 30000 * unit, true, 0.01);
    replace_rows(heap, 5000 * unit, true);
    const SimulatedTally reused = replace_rows(heap, 30000 * unit, true);
    EXPECT_EQ(0, reused.full_pauses);
    EXPECT_LE(reused.evacuated, copied.evacuated / 2);
    EXPECT_LE(reused.markings, copied.markings + copied.markings / 4);
  });
}

TEST(NumaGenSimulation, a_store_that_stops_filling_free_ranges_needs_no_full_pause) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(400 * unit, AllSurvives);
    for (int round = 0; round < 4; round++) {
      const size_t size = static_cast<size_t>(heap.noise().between(8000, 12000)) * unit;
      EXPECT_EQ(0, replace_rows(heap, size, true).full_pauses);
      EXPECT_EQ(0, replace_rows(heap, 5000 * unit, round % 2 == 0, 0.05).full_pauses) << round;
    }
  });
}

TEST(NumaGenSimulation, bursts_of_survivors_need_no_full_pause) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(400 * unit, AllSurvives);
    for (int round = 0; round < 6; round++) {
      heap.allocate(static_cast<size_t>(heap.noise().between(4000, 8000)) * unit, AllDies);
      heap.allocate(280 * unit, AllSurvives);
      heap.allocate(100 * unit, AllDies);
      heap.drop(280 * unit);
    }
    EXPECT_EQ(0, heap.take_tally().full_pauses);
  });
}

TEST(NumaGenSimulation, data_that_has_died_is_gone_before_the_next_phase) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    for (int round = 0; round < 4; round++) {
      heap.allocate(10000 * unit, AllDies);
      heap.allocate(600 * unit, AllSurvives);
      heap.allocate(500 * unit, AllDies);
      heap.drop(600 * unit);
    }
    EXPECT_EQ(0, heap.take_tally().full_pauses);
  });
}

TEST(NumaGenSimulation, stable_data_is_marked_ever_more_rarely) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(400 * unit, AllSurvives);
    heap.allocate(20000 * unit, AllDies);
    heap.take_tally();
    heap.allocate(200000 * unit, AllDies);
    EXPECT_LE(heap.take_tally().markings, 4);
  });
}

static void replace_arrays(NumaGenSimulatedHeap& heap, size_t unit, int count, double least, double most, int rounds,
                           size_t garbage) {
  size_t arrays[256] = {};
  for (int round = 0; round < rounds; round++) {
    size_t& array = arrays[static_cast<int>(heap.noise().between(0, count)) % count];
    heap.drop_array(array);
    array = static_cast<size_t>(heap.noise().between(least, most)) * unit;
    heap.allocate_array(array);
    heap.allocate(garbage * unit, AllDies);
  }
}

TEST(NumaGenSimulation, large_arrays_that_come_and_go_need_no_full_pause) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(350 * unit, AllSurvives);
    replace_arrays(heap, unit, 8, 16, 48, 200, 20);
    EXPECT_EQ(0, heap.take_tally().full_pauses) << "parts of uploads";
  });
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(100 * unit, AllSurvives);
    replace_arrays(heap, unit, 12, 5, 75, 100, 100);
    EXPECT_EQ(0, heap.take_tally().full_pauses) << "snapshots";
  });
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    replace_arrays(heap, unit, 225, 2, 2, 4000, 4);
    EXPECT_EQ(0, heap.take_tally().full_pauses) << "slabs";
  });
}

TEST(NumaGenSimulation, an_array_is_no_survivor_that_needs_room) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(150 * unit, AllSurvives);
    heap.allocate_array(450 * unit);
    heap.allocate(1000 * unit, AllDies);
    EXPECT_EQ(0, heap.take_tally().full_pauses);
    heap.allocate(4000 * unit, AllDies);
    EXPECT_LE(heap.take_tally().pauses, 50);
  });
}

// If the markers lose the race, one finds that all is alive, and the next clears it.
TEST(NumaGenSimulation, a_soft_cache_costs_at_most_two_full_pauses_each_time_it_fills_the_heap) {
  on_each_machine([](NumaGenSimulatedHeap& heap, size_t unit) {
    heap.allocate(50 * unit, AllSurvives);
    heap.allocate(unit * 974 * 6, {1, false, true /* is_soft */});
    EXPECT_LE(heap.take_tally().full_pauses, 2 * 6);
  });
}

TEST(NumaGenSimulation, waiting_for_a_processor_does_not_shrink_the_eden) {
  for (unsigned int seed = 1; seed <= 20; seed++) {
    NumaGenSimulatedHeap heap({1 * G, 1, 3, 0.02}, seed);
    SimulatedLoad broker;
    broker.in_flight = 1500 * K;
    heap.allocate(10 * G, broker);
    EXPECT_LE(heap.take_tally().pauses, 60) << seed;
  }
}

TEST(NumaGenSimulation, cards_that_are_dirty_in_any_case_do_not_shrink_the_eden_or_starve_the_markers) {
  for (unsigned int seed = 1; seed <= 20; seed++) {
    NumaGenSimulatedHeap heap({2 * G, 1, 1, 0.05}, seed);
    heap.allocate(700 * M, AllSurvives);
    SimulatedLoad table;
    table.saturated_cards = 96 * M;
    heap.allocate(2 * G, table);
    heap.take_tally();
    heap.allocate(20 * G, table);
    const SimulatedTally tally = heap.take_tally();
    EXPECT_LT(tally.paused_seconds, tally.seconds / 2) << seed;
    EXPECT_GE(tally.markings, 2) << seed;
  }
}

static SimulatedTally settle_on(NumaGenSimulatedHeap& heap, const SimulatedLoad& load) {
  heap.allocate(20 * G, load);
  heap.take_tally();
  heap.allocate(20 * G, load);
  return heap.take_tally();
}

static NumaGenSimulatedHeap::Machine machine_with_goal(double shortest) {
  return {2 * G, 1, 1, 0.2, shortest};
}

TEST(NumaGenSimulation, without_a_goal_pauses_are_long_only_while_that_saves_time) {
  const SimulatedLoad store = {0.2, true /* replaces */};
  SimulatedLoad queue;
  queue.lifetime = 60 * M;
  for (unsigned int seed = 1; seed <= 10; seed++) {
    SCOPED_TRACE(seed);
    NumaGenSimulatedHeap adaptive(machine_with_goal(ShortGoal), seed);
    NumaGenSimulatedHeap patient(machine_with_goal(0.2), seed);
    adaptive.allocate(400 * M, AllSurvives);
    patient.allocate(400 * M, AllSurvives);
    for (const SimulatedLoad& load : {store, queue, store}) {
      const SimulatedTally tally = settle_on(adaptive, load);
      const SimulatedTally reference = settle_on(patient, load);
      EXPECT_EQ(0, tally.full_pauses);
      EXPECT_LE(tally.seconds, 1.1 * reference.seconds) << load.lifetime;
      if (load.replaces) {
        EXPECT_LE(tally.longest_pause_seconds, reference.longest_pause_seconds / 4);
      }
    }
  }
}

TEST(NumaGenSimulation, without_a_goal_the_eden_is_not_kept_small_for_what_survives_any_pause) {
  NumaGenSimulatedHeap heap(machine_with_goal(ShortGoal), 1);
  SimulatedLoad compiler;
  compiler.in_flight = 10 * M;
  EXPECT_LE(settle_on(heap, compiler).pauses, 40);
}
