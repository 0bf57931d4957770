// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTOR_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTOR_HPP

#include "gc/numagen/global/numaGenCompaction.hpp"
#include "gc/numagen/global/numaGenNodeWork.hpp"

class GCTimer;
class NumaGenChunk;
class NumaGenWorkers;

// The second half of a full collection: compacts the marked objects in place,
// and leaves them all old.
class NumaGenCompactor : public StackObj {
public:
  enum class Scope {
    EachNode, // In parallel. No object changes node, and large ones stay where they are.
    WholeHeap // By one worker, so that all free memory ends up in one run. Packs large arrays of primitives.
  };

private:
  NumaGenWorkers* const _workers;
  GCTimer* const _timer;
  GrowableArrayCHeap<NumaGenCompaction*, mtGC> _compactions;
  NumaGenNodeWork<NumaGenCompaction*> _work;
  GrowableArrayCHeap<NumaGenChunk*, mtGC> _unmoved;
  GrowableArrayCHeap<NumaGenChunk*, mtGC> _unmoved_packed;

  NumaGenCompaction* add_compaction(uint node);
  static void free_dead_large_objects();
  void sweep_packed_chunks();
  void keep_in_place(NumaGenChunk* chunk);
  void divide_by_node();
  void take_whole_heap();

  void plan();
  void adjust_roots();
  void compact();
  void finish();

public:
  NumaGenCompactor(NumaGenWorkers* workers, GCTimer* timer) : _workers(workers), _timer(timer) {}
  ~NumaGenCompactor();

  void run(Scope scope);
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENCOMPACTOR_HPP
