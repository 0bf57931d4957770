// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENWORKERCOUNT_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENWORKERCOUNT_HPP

#include "gc/numagen/base/numaGenLayout.hpp"

// Decides how many workers a pause wakes. Sizes are in bytes. It sees only numbers.
class NumaGenWorkerCount {
  // Each takes a worker several times as long as being woken does.
  static const size_t TracedBytesPerWorker = 256 * K;
  static const size_t ThreadsPerWorker = 16;

public:
  struct Settings {
    uint max_workers;
    uint nodes;
    size_t collected_bytes_per_worker;
    bool follows_work; // Otherwise the user has chosen a number.
    bool follows_room; // Otherwise the user insists on it.
  };

  struct Pause {
    size_t traced;    // As the last pause suggests.
    size_t collected; // Any of which may have survived this time, or lie on dirty cards.
    size_t threads;
    size_t room; // For copies. SIZE_MAX if the pause makes none.
  };

  // A worker may open two chunks on each node, however little it copies.
  static size_t open_bytes_per_worker(uint nodes) { return 2 * NumaGenChunkBytes * nodes; }

  static uint choose(const Settings& settings, const Pause& pause) {
    size_t count = settings.max_workers;
    if (settings.follows_work) {
      count = 1 + MAX3(pause.traced / TracedBytesPerWorker, pause.collected / settings.collected_bytes_per_worker,
                       pause.threads / ThreadsPerWorker);
    }
    if (settings.follows_room) {
      count = MIN2(count, pause.room / 2 / open_bytes_per_worker(settings.nodes));
    }
    return checked_cast<uint>(clamp<size_t>(count, 1, settings.max_workers));
  }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENWORKERCOUNT_HPP
