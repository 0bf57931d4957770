// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/tracing/numaGenArrivals.hpp"

#include "unittest.hpp"

TEST(NumaGenArrivals, workers_on_processors_of_their_own_go_ahead) {
  NumaGenArrivals arrivals(127, 0 /* callers_processor */);
  for (uint processor = 1; processor < 128; processor++) {
    EXPECT_FALSE(arrivals.arrive(processor));
  }
}

TEST(NumaGenArrivals, the_caller_needs_its_processor_until_all_are_awake) {
  NumaGenArrivals displaced(2, 5 /* callers_processor */);
  EXPECT_TRUE(displaced.arrive(5));

  NumaGenArrivals asleep(2, 5 /* callers_processor */);
  EXPECT_FALSE(asleep.arrive(4));
  EXPECT_FALSE(asleep.arrive(5));
}

TEST(NumaGenArrivals, a_worker_makes_way_for_a_teammate_that_was_there_first) {
  NumaGenArrivals arrivals(2, 0 /* callers_processor */);
  EXPECT_FALSE(arrivals.arrive(3000));
  EXPECT_TRUE(arrivals.arrive(3000));
}

TEST(NumaGenArrivals, no_one_delays_a_task_that_is_ending) {
  NumaGenArrivals arrivals(3, 0 /* callers_processor */);
  EXPECT_FALSE(arrivals.arrive(1));
  arrivals.leave();
  EXPECT_FALSE(arrivals.arrive(0));
  EXPECT_FALSE(arrivals.arrive(1));
}
