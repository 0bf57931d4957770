// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALCOLLECTION_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALCOLLECTION_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenLocalHeap.hpp"
#include "gc/numagen/local/numaGenLocalPolicy.hpp"
#include "gc/numagen/pretenuring/numaGenSiteSamples.hpp"

// One collection of a local heap, run by its owner while all other threads go on.
//
// Nothing but the owner's roots and its private objects refers to a private
// object. The trace therefore starts at those roots, stops at public objects
// without reading them, and has no remembered set and no one to race with.
//
//   Live private object in  Minor                    Major
//   the nursery             copied to retained data  copied to retained data
//   retained data           marked in place          copied to the global heap
//   chunks of its own       marked in place          published, unless it is new
//
// A major thus includes the minor that precedes it in Appel's scheme, and keeps
// that minor's survivors private unless promoted objects refer to them.
// A compacting minor treats the retained data as part of the nursery.
class NumaGenLocalCollection : public NumaGenFieldClosure<NumaGenLocalCollection> {
public:
  struct Result {
    size_t frames = 0;
    size_t objects = 0;
    size_t retained_objects = 0; // Marked in place, so likely to be traced again. Long arrays count more.
    size_t retained_words = 0;
    size_t copied_words = 0;
    size_t promoted_words = 0;

    // What found no room was left in place, and the heap has been surrendered.
    bool ran_out_of_memory = false;
  };

private:
  NumaGenLocalHeap& _heap;
  const NumaGenLocalKind _kind;
  NumaGenTraceStack& _stack;
  NumaGenChunkList _condemned; // Retained data that is being emptied.
  GrowableArrayCHeap<oopDesc*, mtGC> _promoted;
  Result _result;

  void scan_later(oop obj);
  void retain(oop obj);
  oop evacuate(oop obj, bool promote);
  template <typename T>
  void update(T* p);

  void condemn_retained();
  void trace();
  void publish_from_promoted();
  void sweep_large();
  void recycle_chunks(size_t max_chunks);
  void give_up();

public:
  NumaGenLocalCollection(NumaGenLocalHeap& heap, NumaGenLocalKind kind);

  // Afterwards the nursery is empty, and holds on to at most max_chunks.
  Result run(size_t max_chunks, NumaGenSiteSamples* samples);

  void visit(oop* p);
  void visit(narrowOop* p);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALCOLLECTION_HPP
