// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENFREELISTS_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENFREELISTS_HPP

#include "gc/numagen/policy/numaGenReuseForecast.hpp"
#include "gc/numagen/pretenuring/numaGenFreeRanges.hpp"
#include "memory/allStatic.hpp"
#include "memory/padded.hpp"
#include "runtime/mutex.hpp"

// The free ranges of each node, a chunk at a time. The scrubber adds them, and threads take them to pretenure in.
// They are in no chunk of the collection set, so they stay valid until the next remark or full pause.
class NumaGenFreeLists : AllStatic {
public:
  using Usage = NumaGenReuseForecast::Usage;

private:
  struct Node {
    PlatformMutex lock;
    NumaGenFreeRanges::Range* volatile first = nullptr;
    Usage usage;
  };

  static PaddedEnd<Node>* _nodes;
  static size_t _min_words;

public:
  static void initialize();

  // Of a range that the scrubber lists.
  static size_t min_words() { return _min_words; }

  // The ranges may be empty. The usage is what the caller has to report.
  static void add(uint node, NumaGenFreeRanges ranges, const Usage& usage);

  // Empty if the node has none.
  static NumaGenFreeRanges take(uint node);

  // These are for pauses, in which no thread holds any ranges.
  static void set_min_words(size_t words) { _min_words = words; }
  static Usage take_usage();
  static void forget();
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENFREELISTS_HPP
