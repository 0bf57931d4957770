// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numaGenConcurrentThread.hpp"
#include "gc/numagen/numaGenPauses.hpp"
#include "gc/numagen/numaGenVMOperations.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "memory/universe.hpp"

void VM_NumaGenCollectForAllocation::doit() {
  GCCauseSetter cause(Universe::heap(), _gc_cause);
  _result = _pauses->collect_and_allocate(_word_size, _node, &_is_thrashing);
}

static bool asks_for_young(GCCause::Cause cause) {
  return cause == GCCause::_wb_young_gc DEBUG_ONLY(|| cause == GCCause::_scavenge_alot);
}

VM_NumaGenCollect::VM_NumaGenCollect(NumaGenPauses* pauses, GCCause::Cause cause, uint gc_count_before,
                                     uint full_gc_count_before)
  : VM_GC_Operation(gc_count_before, cause, full_gc_count_before, !asks_for_young(cause)), _pauses(pauses) {}

void VM_NumaGenCollect::doit() {
  GCCauseSetter cause(Universe::heap(), _gc_cause);
  if (_full) {
    _pauses->full(false /* clear_soft_references */);
  } else {
    _pauses->young();
  }
}

void VM_NumaGenConcurrentCycle::doit() {
  _requester->run_cycle_if_due();
}
