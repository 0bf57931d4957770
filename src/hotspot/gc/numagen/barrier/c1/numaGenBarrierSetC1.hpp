// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BARRIER_C1_NUMAGENBARRIERSETC1_HPP
#define SHARE_GC_NUMAGEN_BARRIER_C1_NUMAGENBARRIERSETC1_HPP

#include "gc/shared/c1/barrierSetC1.hpp"

class NumaGenBarrierSetC1 : public BarrierSetC1 {
protected:
  LIR_Opr resolve_address(LIRAccess& access, bool resolve_in_register) override;
  void store_at_resolved(LIRAccess& access, LIR_Opr value) override;
  LIR_Opr atomic_cmpxchg_at_resolved(LIRAccess& access, LIRItem& cmp_value, LIRItem& new_value) override;
  LIR_Opr atomic_xchg_at_resolved(LIRAccess& access, LIRItem& value) override;
};

#endif // SHARE_GC_NUMAGEN_BARRIER_C1_NUMAGENBARRIERSETC1_HPP
