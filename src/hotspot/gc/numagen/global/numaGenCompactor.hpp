// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTOR_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTOR_HPP

#include "gc/numagen/global/numaGenCompaction.hpp"
#include "gc/numagen/global/numaGenNodeWork.hpp"

class GCTimer;
class NumaGenChunk;
class NumaGenPrivacyProof;
class NumaGenWorkers;
struct NumaGenCensus;

// The second half of a full collection: compacts the marked objects in place,
// and leaves them all old.
class NumaGenCompactor : public StackObj {
public:
  enum class Scope {
    EachNode, // In parallel. Objects keep their node, and large ones that fill their chunks stay where they are.
    WholeHeap // By one worker, so that all free memory ends up in one run.
  };

private:
  // Of a large object with references.
  struct Slice {
    oopDesc* obj;
    MemRegion range;
  };

  NumaGenWorkers* const _workers;
  GCTimer* const _timer;
  GrowableArrayCHeap<NumaGenCompaction*, mtGC> _compactions;
  NumaGenNodeWork<NumaGenCompaction*> _work;
  NumaGenNodeWork<NumaGenChunk*> _unmoved;
  NumaGenNodeWork<Slice> _unmoved_slices;

  NumaGenCompaction* add_compaction(uint node);
  static void free_dead_large_objects();
  static bool should_stay(size_t first, size_t count, Scope scope);
  void keep_in_place(size_t first, size_t count);
  template <typename Function>
  void movable_runs_do(Scope scope, Function function);
  void divide_by_node(size_t live_words);
  void take_whole_heap();

  void plan();
  void adjust_roots();
  void compact();
  void finish(NumaGenCensus* census);

public:
  NumaGenCompactor(NumaGenWorkers* workers, GCTimer* timer) : _workers(workers), _timer(timer) {}
  ~NumaGenCompactor();

  void run(Scope scope, size_t live_words, NumaGenPrivacyProof* proof, NumaGenCensus* census);
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTOR_HPP
