// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_INSPECTION_NUMAGENHEAPWALK_HPP
#define SHARE_GC_NUMAGEN_INSPECTION_NUMAGENHEAPWALK_HPP

#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "runtime/threadSMR.hpp"
#include "utilities/growableArray.hpp"

// Lists the heap's objects at a safepoint, in address order within each chunk, for any number of workers. It takes
// no memory that grows with the heap. The caller holds the Heap_lock, and has made the TLABs parsable.
//
// Every public object is listed, dead or alive, since all that it refers to stays until the next pause.
// A dead private object may refer to anything, so the live ones are found by tracing first.
// An array that is still being cleared is left out, since a tool could keep it while its class changes.
class NumaGenHeapWalk : public ParallelObjectIteratorImpl {
  const ThreadsListHandle _threads;
  volatile uint _claimed_threads = 0;
  volatile uint _traced_threads = 0;
  NumaGenChunkClaimer _chunks;
  GrowableArrayCHeap<oopDesc*, mtGC> _unfinished_arrays;

  void mark_private_objects();

public:
  static bool is_filler(oop obj);

  NumaGenHeapWalk();
  ~NumaGenHeapWalk() override;

  size_t unfinished_arrays() const { return _unfinished_arrays.length(); }

  void object_iterate(ObjectClosure* closure, uint worker_id) override;
};

#endif // SHARE_GC_NUMAGEN_INSPECTION_NUMAGENHEAPWALK_HPP
