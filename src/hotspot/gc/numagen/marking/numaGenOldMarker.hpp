// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKER_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKER_HPP

#include "gc/numagen/marking/numaGenGreyObjects.hpp"
#include "gc/numagen/tracing/numaGenStringDedup.hpp"
#include "memory/iterator.hpp"

class NumaGenPrefetchQueue;

// One worker's part in marking old data, beside the program or in a pause. It ignores young objects. It reads
// fields while threads change them: each such store shades its value, or lies on a card that the next pause shows it.
class NumaGenOldMarker : public CHeapObj<mtGC> {
public:
  // Shades the old objects that it is shown, and the class loaders of their holders.
  class Closure : public ClaimMetadataVisitingOopIterateClosure {
    NumaGenOldMarker* const _marker;
    const ClassLoaderData* _last_loader = nullptr;

  public:
    Closure(NumaGenOldMarker* marker, ReferenceDiscoverer* discoverer);
    inline void do_oop(oop* p) final;
    inline void do_oop(narrowOop* p) final;
    inline void do_klass(Klass* klass) final;
  };

private:
  using Entry = NumaGenGreyObjects::Entry;

  // All markers add to the chunks' counts, so each gathers its own for a while.
  struct Tally {
    size_t index;
    uint64_t count;
  };
  static const size_t TallyCount = 512;

  // A marker that holds more gives half away, so that little has to be moved when it stops.
  static const int MaxEntries = 2048;

  struct Node : public CHeapObj<mtGC> {
    NumaGenGreyObjects::Entries grey;
  };

  NumaGenGreyObjects* const _shared;
  const uint _node_count;
  Node* const _nodes;
  Closure _closure;
  NumaGenStringDedup _strings;
  Tally _tallies[TallyCount] = {};

  // Objects whose marks are being fetched. Only a drain delays any, and it shades them all before it returns.
  NumaGenPrefetchQueue* _delayed = nullptr;

  inline void push(Entry entry);
  inline void shade(oop obj);
  inline void shade_soon(oop obj);
  template <typename T>
  void shade_range(T* first, T* end);
  NumaGenGreyObjects::Entries* find_work(uint own_node);
  void share_with_idle_markers();
  void count_live(oop obj, size_t words);
  void shade_elements(objArrayOop array, MemRegion range);
  size_t scan_slice(HeapWord* array, HeapWord* from, bool goes_on);
  size_t scan(oop obj);

public:
  NumaGenOldMarker(NumaGenGreyObjects* shared, ReferenceDiscoverer* discoverer);

  // Leaves what it has not scanned to others.
  ~NumaGenOldMarker();
  NONCOPYABLE(NumaGenOldMarker);

  Closure* closure() { return &_closure; }

  // Shades the array's class, and the elements in [start, end).
  void shade_elements(objArrayOop array, size_t start, size_t end);

  // Shades the values that a marked object has on a few cards. A long array's may be left to a later drain.
  void shade_changed(oop obj, MemRegion fields, bool may_defer);

  // Scans until it finds no grey object, or the deadline passes. It starts with its own node's.
  void drain(NumaGenDeadline* deadline);

  // The same, together with the other markers that the grey objects expect.
  void complete(NumaGenDeadline deadline);
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDMARKER_HPP
