// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENCOMPACTOR_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENCOMPACTOR_HPP

#include "gc/numagen/full/numaGenCompaction.hpp"
#include "gc/numagen/tracing/numaGenNodeWork.hpp"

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
    EachNode, // Objects keep their node, and large ones that fill their chunks stay where they are.
    WholeHeap // All free memory ends up in one run.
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
  GrowableArrayCHeap<NumaGenCompaction*, mtGC> _parts; // Those that make up the whole heap, in ascending order.
  NumaGenGathering _gathering;
  GrowableArrayCHeap<uint, mtGC> _words_by_chunk; // In the end.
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
  void divide_whole_heap(size_t live_words);
  template <typename Function>
  void compactions_do(const char* name, Function function);

  void plan();
  void adjust_roots();
  void compact();
  void gather();
  void finish(NumaGenCensus* census);

public:
  NumaGenCompactor(NumaGenWorkers* workers, GCTimer* timer) : _workers(workers), _timer(timer) {}
  ~NumaGenCompactor();

  void run(Scope scope, size_t live_words, NumaGenPrivacyProof* proof, NumaGenCensus* census);
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENCOMPACTOR_HPP
