// SPDX-License-Identifier: GPL-2.0-only

#ifndef CPU_X86_GC_NUMAGEN_NUMAGENBARRIERSETASSEMBLER_X86_HPP
#define CPU_X86_GC_NUMAGEN_NUMAGENBARRIERSETASSEMBLER_X86_HPP

#include "asm/macroAssembler.hpp"
#include "gc/shared/barrierSet.hpp"
#include "gc/shared/modRefBarrierSetAssembler.hpp"

class NumaGenBarrierStubC2;

// The barrier in machine code. Inline, before a store:
//
//   if (thread->filter[field >> 9] != 0) slow path
//
// and out of line:
//
//   if (value != null) {
//     if (the field's card is not dirty, and so old) {
//       if (value is young or in the collection set) note the field if the card is clean, or else dirty it
//       else if (a marking is under way && !is_marked(value)) call the shading
//     }
//     if (is_public(field) && !is_public(value)) call the publisher
//   }
class NumaGenBarrierSetAssembler : public ModRefBarrierSetAssembler {
  // Both take the field and the value on the stack, and preserve all registers.
  address _shared_slow_path = nullptr;

  // For an old value and a clean card. It clears the zero flag if the value has to be shaded.
  address _old_value_path = nullptr;

  // For a card that is not dirty. It takes only the field, and sees to it that the next pause reads that.
  address _card_path = nullptr;

  void generate_card_path(MacroAssembler* masm);
  void generate_old_value_path(MacroAssembler* masm);
  void generate_shared_slow_path(MacroAssembler* masm);

#ifdef COMPILER2
  void c2_clean_card_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub, Label& call_runtime);
#endif

protected:
  void oop_store_at(MacroAssembler* masm, DecoratorSet decorators, BasicType type, Address dst, Register val,
                    Register tmp1, Register tmp2, Register tmp3) override;
  void gen_write_ref_array_post_barrier(MacroAssembler* masm, DecoratorSet decorators, Register dst, Register count,
                                        Register tmp) override;

public:
  static NumaGenBarrierSetAssembler* instance() {
    return static_cast<NumaGenBarrierSetAssembler*>(BarrierSet::barrier_set()->barrier_set_assembler());
  }

  void barrier_stubs_init() override;

  // The whole barrier, for the interpreter and C1. It changes only tmp and the flags.
  void store_barrier(MacroAssembler* masm, Address field, Register value, Register tmp);

  void arraycopy_prologue(MacroAssembler* masm, DecoratorSet decorators, BasicType type, Register src, Register dst,
                          Register count) override;

#ifdef COMPILER2
  void c2_fast_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub);
  void c2_slow_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub);
#endif
};

#endif // CPU_X86_GC_NUMAGEN_NUMAGENBARRIERSETASSEMBLER_X86_HPP
