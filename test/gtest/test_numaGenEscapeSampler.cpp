// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenEscapeSampler.hpp"

#include "unittest.hpp"

// Two places take turns, in a period that divides every interval.
TEST(NumaGenEscapeSampler, weights_add_up_to_the_bytes_of_each_place) {
  const size_t sizes[] = {16, 240};
  const size_t rounds = 1000000;
  size_t weights[] = {0, 0};
  NumaGenEscapeSampler sampler;
  for (size_t i = 0; i < 2 * rounds; i++) {
    weights[i % 2] += sampler.weigh(sizes[i % 2]);
  }
  EXPECT_NEAR(1, static_cast<double>(weights[0]) / rounds / 16, 0.03);
  EXPECT_NEAR(1, static_cast<double>(weights[1]) / rounds / 240, 0.03);
}

TEST(NumaGenEscapeSampler, a_large_publication_stands_for_itself) {
  EXPECT_NEAR(1, static_cast<double>(NumaGenEscapeSampler().weigh(8 * M)) / (8 * M), 0.01);
}

// Publishes 64 bytes at a time for a simulated second, with samples that take 20 microseconds.
static int samples_in_a_second(NumaGenEscapeSampler* sampler, jlong* now, jlong nanos_between, size_t* weight) {
  int samples = 0;
  for (const jlong end = *now + NANOSECS_PER_SEC; *now < end; *now += nanos_between) {
    const size_t bytes = sampler->weigh(64);
    if (bytes != 0) {
      *weight += bytes;
      samples++;
      sampler->record_sample(*now, *now + 20000);
    }
  }
  return samples;
}

TEST(NumaGenEscapeSampler, follows_the_rate_of_publication) {
  NumaGenEscapeSampler sampler;
  jlong now = 0;
  size_t weight = 0;
  const int when_busy = samples_in_a_second(&sampler, &now, 100, &weight);
  EXPECT_GT(when_busy, 100);
  EXPECT_LT(when_busy, 500);
  EXPECT_NEAR(1, static_cast<double>(weight) / (64 * 10000000), 0.05);

  for (int second = 0; second < 10; second++) {
    samples_in_a_second(&sampler, &now, 100000, &weight);
  }
  EXPECT_GT(samples_in_a_second(&sampler, &now, 100000, &weight), 100);
}
