// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENUREDCHUNKS_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENUREDCHUNKS_HPP

#include "gc/numagen/base/numaGenNodeCounter.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenCurrentChunk.hpp"
#include "memory/allStatic.hpp"
#include "memory/padded.hpp"

// The old chunks in which objects are born. They count as eden until the next pause, which finds them old already.
//
// Threads take whole cards, so that each word of the marks has one writer. No one reads a new object's memory before
// the next safepoint: during a marking it is born marked, and the scrubber works only on chunks from before the remark.
class NumaGenPretenuredChunks : AllStatic {
  struct Node {
    NumaGenCurrentChunk current; // Carried from pause to pause.
    NumaGenCensus census;        // Of what no pause has counted yet.

    void settle_current();
  };

  // Every request has this minimum. So a chunk that is too full for one thread is finished for all.
  static const size_t MinWords = 4 * NumaGenCardWords;

  static PaddedEnd<Node>* _nodes;
  static NumaGenNodeCounter* _taken;
  static NumaGenNodeCounter* _taken_chunks;
  static size_t _allowance;
  static size_t _chunk_allowance;

public:
  static void initialize();

  // In a pause: how much may be born old before the next, and how much of that in fresh chunks.
  static void start_eden(size_t allowance, size_t chunk_allowance);

  // For memory in other old chunks, which counts in the same way. False if a pause is due, which this brings on.
  static bool try_charge(uint node, size_t bytes);

  // Whole cards. Empty if it has no allowance, or if a pause is due, which this brings on.
  static MemRegion allocate(uint node, size_t desired_words);

  // At a safepoint, when no thread has a buffer: lets the cards of the new objects be scanned.
  static void settle();

  // Then, in a pause: counts the new objects as old data, and returns their size.
  static size_t move_to(NumaGenCensus* census);

  // A full pause or a finished marking takes the current chunks over.
  static void forget();
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENPRETENUREDCHUNKS_HPP
