// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENSNAPSHOT_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENSNAPSHOT_HPP

#include "gc/numagen/base/numaGenCounters.hpp"
#include "memory/memRegion.hpp"
#include "runtime/threadSMR.hpp"
#include "utilities/growableArray.hpp"

// The nodes and the Java threads at one moment. Making one takes a short
// safepoint, and keeps the threads from being freed for as long as it lives.
class NumaGenSnapshot : public StackObj {
public:
  struct Memory : public CHeapObj<mtGC> {
    GrowableArrayCHeap<MemRegion, mtGC> ranges;
    size_t bytes = 0;

    void add(MemRegion range);
  };

  struct Node : public Memory {
    size_t used_bytes = 0;
  };

  // Its memory is its local heap, or else its TLAB.
  struct Mutator : public Memory {
    JavaThread* thread = nullptr;
    int node_id = -1; // Where it last took memory. Negative if it never has.
    bool is_local = false;
    const char* opt_out_reason = nullptr;
    size_t local_heap_bytes = 0;
    NumaGenCounters counters;
  };

private:
  class Operation;

  ThreadsListHandle _threads;
  Node* const _nodes;
  Mutator* const _mutators;

  void take_threads();
  void take_chunks();

public:
  NumaGenSnapshot();
  ~NumaGenSnapshot();
  NONCOPYABLE(NumaGenSnapshot);

  const Node& node(uint node) const { return _nodes[node]; }

  // Calls function(const Mutator&) for each thread that a Java program can see.
  template <typename Function>
  void mutators_do(Function function) const {
    for (uint i = 0; i < _threads.length(); i++) {
      if (_mutators[i].thread != nullptr) {
        function(_mutators[i]);
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENSNAPSHOT_HPP
