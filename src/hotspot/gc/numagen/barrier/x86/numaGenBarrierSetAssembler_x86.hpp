// SPDX-License-Identifier: GPL-2.0-only

#ifndef CPU_X86_GC_NUMAGEN_NUMAGENBARRIERSETASSEMBLER_X86_HPP
#define CPU_X86_GC_NUMAGEN_NUMAGENBARRIERSETASSEMBLER_X86_HPP

#include "asm/macroAssembler.hpp"
#include "gc/shared/barrierSet.hpp"
#include "gc/shared/barrierSetAssembler.hpp"

class NumaGenBarrierStubC2;

// The barrier in machine code. Inline, before a store:
//
//   if (thread->filter[field >> 9] != 0) slow path
//
// and out of line:
//
//   if (value != null) {
//     dirty the field's card, which changes nothing unless it is old
//     if (is_public(field) && !is_public(value)) call the publisher
//   }
class NumaGenBarrierSetAssembler : public BarrierSetAssembler {
  // Takes the field and the value on the stack, and preserves all registers.
  address _shared_slow_path = nullptr;

public:
  static NumaGenBarrierSetAssembler* instance() {
    return static_cast<NumaGenBarrierSetAssembler*>(BarrierSet::barrier_set()->barrier_set_assembler());
  }

  void barrier_stubs_init() override;

  // The whole barrier, for the interpreter and C1. It changes only tmp and the flags.
  void store_barrier(MacroAssembler* masm, Address field, Register value, Register tmp);

  void store_at(MacroAssembler* masm, DecoratorSet decorators, BasicType type, Address dst, Register val, Register tmp1,
                Register tmp2, Register tmp3) override;
  void arraycopy_prologue(MacroAssembler* masm, DecoratorSet decorators, BasicType type, Register src, Register dst,
                          Register count) override;

#ifdef COMPILER2
  void c2_fast_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub);
  void c2_slow_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub);
#endif
};

#endif // CPU_X86_GC_NUMAGEN_NUMAGENBARRIERSETASSEMBLER_X86_HPP
