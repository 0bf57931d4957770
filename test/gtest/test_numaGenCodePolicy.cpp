// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenCodePolicy.hpp"

#include "unittest.hpp"

TEST(NumaGenCodePolicy, code_stays_unless_it_may_be_dead_or_lacks_room_or_much_is_cold) {
  EXPECT_FALSE(NumaGenCodePolicy::must_unload({true, false, false, 10 * M, 100 * M}));
  EXPECT_TRUE(NumaGenCodePolicy::must_unload({false, false, false, 0, 100 * M}));
  EXPECT_TRUE(NumaGenCodePolicy::must_unload({true, true, false, 0, 100 * M}));
  EXPECT_TRUE(NumaGenCodePolicy::must_unload({true, false, true, 0, 100 * M}));
  EXPECT_TRUE(NumaGenCodePolicy::must_unload({true, false, false, 20 * M, 100 * M}));
}
