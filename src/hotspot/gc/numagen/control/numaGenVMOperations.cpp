// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/control/numaGenPauses.hpp"
#include "gc/numagen/control/numaGenVMOperations.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "memory/universe.hpp"

void VM_NumaGenCollectForAllocation::doit() {
  GCCauseSetter cause(Universe::heap(), _gc_cause);
  _result = _pauses->collect_and_allocate(_word_size, _node, &_is_thrashing);
}

void VM_NumaGenCollect::doit() {
  GCCauseSetter cause(Universe::heap(), _gc_cause);
  switch (_extent) {
    case Extent::Young: _pauses->young(); break;
    case Extent::AsNeeded: _pauses->young_or_full(); break;
    case Extent::Full: _pauses->full(GCCause::to_string(_gc_cause)); break;
  }
}
