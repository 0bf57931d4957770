// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMAGENPAUSES_HPP
#define SHARE_GC_NUMAGEN_NUMAGENPAUSES_HPP

#include "gc/numagen/global/numaGenFullCollector.hpp"
#include "gc/numagen/global/numaGenHeapSizing.hpp"
#include "gc/numagen/global/numaGenYoungCollector.hpp"
#include "gc/shared/gcCause.hpp"

class NumaGenHeap;
class NumaGenMonitoring;

// Runs pauses, on the VM thread. Each begins with the surrender of every local
// heap, and ends by giving threads back what it has proved to be theirs alone.
// That is all that joins the local collector to the global one.
class NumaGenPauses : public CHeapObj<mtGC> {
  struct Outcome {
    size_t copied_bytes;
    bool has_young_watchers;
    bool may_give_back; // Not if the next step needs all free memory.
  };

  NumaGenHeap* const _heap;
  NumaGenMonitoring* const _monitoring;
  NumaGenHeapSizing _sizing;
  NumaGenYoungCollector _young;
  NumaGenFullCollector _full;
  double _last_end_seconds = 0;
  size_t _young_traced_bytes = 0; // By the last young pause.

  void verify(bool is_wanted, const char* when);
  void activate_workers(bool is_full);
  void surrender_local_heaps();
  void start_next_eden(bool is_full, const NumaGenHeapSizing::Pause& record);

  template <typename Function>
  void pause(bool is_full, STWGCTimer* timer, GCTracer* events, Function collect);

public:
  NumaGenPauses(NumaGenHeap* heap, NumaGenWorkers* workers, NumaGenMonitoring* monitoring,
                const NumaGenHeapSizing::Settings& sizing);

  // Ends in a full pause if the survivors do not fit, and then returns false.
  bool young();
  void full(bool clear_soft_references, NumaGenCompactor::Scope scope = NumaGenCompactor::Scope::EachNode);

  // Collects ever harder until the public object fits. Null means OutOfMemoryError.
  HeapWord* collect_and_allocate(size_t words, uint node, bool* is_thrashing);
};

#endif // SHARE_GC_NUMAGEN_NUMAGENPAUSES_HPP
