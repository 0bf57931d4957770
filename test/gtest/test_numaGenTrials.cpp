// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenTrials.hpp"

#include "unittest.hpp"

// A loop allocates objects of one size from four sites in turn, in TLABs that hold a whole number of its rounds.
TEST(NumaGenTrials, each_site_of_a_loop_gets_samples_for_its_bytes_and_trials_are_short) {
  const size_t object_bytes = 64;
  const size_t tlab_bytes = 256 * K;
  NumaGenTrials trials(1);
  double sampled_bytes[4] = {};
  uint64_t trial_bytes = 0;
  uint64_t total = 0;
  while (total < 4 * G) {
    trials.advance(total);
    const size_t bytes = align_down(MIN2(tlab_bytes, trials.max_tlab_bytes()), object_bytes);
    total += bytes;
    if (trials.is_on()) {
      trial_bytes += bytes;
      sampled_bytes[total / object_bytes % ARRAY_SIZE(sampled_bytes)] += NumaGenTrials::BytesPerSample;
    }
  }
  EXPECT_LT(trial_bytes, total / 25);
  for (const double bytes : sampled_bytes) {
    EXPECT_NEAR(1, bytes / G, 0.15);
  }
}

TEST(NumaGenTrials, threads_that_allocate_little_have_their_share) {
  uint trials_begun = 0;
  for (unsigned int thread = 1; thread <= 800; thread++) {
    NumaGenTrials trials(thread * 1000003);
    trials.advance(1 * M);
    trials_begun += trials.is_on() ? 1 : 0;
  }
  EXPECT_NEAR(100, trials_begun, 30);
}
