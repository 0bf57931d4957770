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
  _pauses->run(_request);
}
