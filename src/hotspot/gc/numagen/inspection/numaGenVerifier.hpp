// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_INSPECTION_NUMAGENVERIFIER_HPP
#define SHARE_GC_NUMAGEN_INSPECTION_NUMAGENVERIFIER_HPP

#include "memory/allStatic.hpp"
#include "utilities/debug.hpp"

#define numagen_verify(condition, format, ...) \
  guarantee(condition, "NumaGen verification failed: " format, ##__VA_ARGS__)

// Re-traces the whole heap, and checks it against the invariant, the public map,
// the cards and the chunk table.
class NumaGenVerifier : AllStatic {
  static volatile jlong _next_due_nanos;
  static jlong _next_listing_nanos;

public:
  // A heap that is being collected cannot be walked.
  static void verify_at_safepoint(bool can_be_walked = true);

  // Stops the world to verify, unless that would leave the program under four fifths of the time.
  static void verify_if_due();

  // In the pause that finishes a marking, before it frees any chunk: every reachable old object is marked, and so is
  // every constant of the remaining code.
  static void verify_old_marks();
};

#endif // SHARE_GC_NUMAGEN_INSPECTION_NUMAGENVERIFIER_HPP
