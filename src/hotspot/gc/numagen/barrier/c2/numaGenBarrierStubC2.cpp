// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/barrier/c2/numaGenBarrierSetC2.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierStubC2.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"
#include "opto/compile.hpp"
#include "opto/machnode.hpp"
#include "opto/output.hpp"

NumaGenBarrierStubC2::NumaGenBarrierStubC2(const MachNode* node, Address field, Register value, BasicType value_type,
                                           Register tmp)
  : BarrierStubC2(node), _field(field), _value(value), _value_type(value_type), _tmp(tmp) {
  dont_preserve(tmp);
}

void NumaGenBarrierStubC2::emit_barrier(MacroAssembler* masm, const MachNode* node, Address field, Register value,
                                        BasicType value_type, Register tmp) {
  Compile* const compile = Compile::current();
  NumaGenBarrierStubC2* const stub =
      new (compile->comp_arena()) NumaGenBarrierStubC2(node, field, value, value_type, tmp);
  if (!compile->output()->in_scratch_emit_size()) {
    NumaGenBarrierSetC2State::current()->stubs().append(stub);
  }
  Assembler::InlineSkippedInstructionsCounter not_counted_for_inlining(masm);
  NumaGenBarrierSetAssembler::instance()->c2_fast_path(masm, stub);
}
