// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENPAGEMOVER_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENPAGEMOVER_HPP

#include "gc/numagen/migration/numaGenUsage.hpp"
#include "memory/memRegion.hpp"

// Has the kernel move the pages of large arrays while the program runs. Their addresses stay, and so do the homes
// of their granules, to which the pages return when the array has died. A move that comes too late costs only locality.
class NumaGenPageMover {
  using NodeSet = NumaGenUsage::NodeSet;

  struct Job {
    size_t index;
    char* start;
    char* next;
    char* end;
    NodeSet to; // None for the granules' homes.
  };

  const size_t _page_bytes;
  const size_t _stripe_bytes;
  GrowableArrayCHeap<Job, mtGC> _jobs;

  Job job_for(size_t index, size_t chunks, NodeSet to) const;
  uint node_for(const Job& job) const;
  static void finish(const Job& job);

public:
  explicit NumaGenPageMover(size_t page_bytes);

  // A smaller object cannot give several nodes a few huge pages each.
  size_t min_bytes() const { return 4 * _stripe_bytes; }

  // Deals the chunks out to the nodes in stripes.
  void move(size_t index, size_t chunks, NodeSet to);
  void restore(size_t index, size_t chunks) { move(index, chunks, 0); }

  bool is_idle() const { return _jobs.is_empty(); }

  // Moves about so much, and at least one stripe if any is waiting.
  void work(size_t bytes);
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENPAGEMOVER_HPP
