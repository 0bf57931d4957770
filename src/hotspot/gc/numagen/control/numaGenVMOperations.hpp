// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENVMOPERATIONS_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENVMOPERATIONS_HPP

#include "gc/shared/gcVMOperations.hpp"

class NumaGenPauses;

// Allocates before any other thread can, so a requester always makes progress.
class VM_NumaGenCollectForAllocation : public VM_CollectForAllocation {
  NumaGenPauses* const _pauses;
  const uint _node;
  bool _is_thrashing = false;

public:
  VM_NumaGenCollectForAllocation(NumaGenPauses* pauses, size_t words, uint node, uint gc_count_before)
    : VM_CollectForAllocation(words, gc_count_before, GCCause::_allocation_failure), _pauses(pauses), _node(node) {}

  VMOp_Type type() const override { return VMOp_NumaGenCollectForAllocation; }
  void doit() override;

  bool is_thrashing() const { return _is_thrashing; }
};

class VM_NumaGenCollect : public VM_GC_Operation {
public:
  enum class Extent {
    Young,
    AsNeeded, // Young, unless the heap has no room for that.
    Full
  };

private:
  NumaGenPauses* const _pauses;
  const Extent _extent;

public:
  VM_NumaGenCollect(NumaGenPauses* pauses, Extent extent, GCCause::Cause cause, uint gc_count_before,
                    uint full_gc_count_before = 0)
    : VM_GC_Operation(gc_count_before, cause, full_gc_count_before, extent == Extent::Full),
      _pauses(pauses),
      _extent(extent) {}

  VMOp_Type type() const override { return VMOp_NumaGenCollect; }
  void doit() override;
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENVMOPERATIONS_HPP
