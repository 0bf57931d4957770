// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENVMOPERATIONS_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENVMOPERATIONS_HPP

#include "gc/numagen/policy/numaGenRequests.hpp"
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

// Nothing happens if there has been a pause since the counts were read, or a full one if that is requested.
class VM_NumaGenCollect : public VM_GC_Operation {
  NumaGenPauses* const _pauses;
  const NumaGenRequest _request;

public:
  VM_NumaGenCollect(NumaGenPauses* pauses, NumaGenRequest request, GCCause::Cause label, uint gc_count_before,
                    uint full_gc_count_before)
    : VM_GC_Operation(gc_count_before, label, full_gc_count_before,
                      request == NumaGenRequest::ExplicitFull || request == NumaGenRequest::MetadataFull),
      _pauses(pauses),
      _request(request) {}

  VMOp_Type type() const override { return VMOp_NumaGenCollect; }
  void doit() override;
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENVMOPERATIONS_HPP
