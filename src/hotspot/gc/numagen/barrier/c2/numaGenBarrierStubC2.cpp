// SPDX-License-Identifier: GPL-2.0-only

#include "code/debugInfoRec.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierSetC2.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierStubC2.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"
#include "opto/callnode.hpp"
#include "opto/compile.hpp"
#include "opto/machnode.hpp"
#include "opto/output.hpp"

static const JVMState* place_of(const MachNode* node) {
  Compile* const compile = Compile::current();
  if (compile->output()->in_scratch_emit_size() || !compile->debug_info()->recording_non_safepoints()) {
    return nullptr;
  }
  Node_Notes* const notes = compile->node_notes_at(checked_cast<int>(node->_idx));
  return notes != nullptr && notes->jvms() != nullptr && notes->jvms()->has_method() ? notes->jvms() : nullptr;
}

NumaGenBarrierStubC2::NumaGenBarrierStubC2(const MachNode* node, Address field, Register value, BasicType value_type,
                                           Register tmp)
  : BarrierStubC2(node), _field(field), _value(value), _value_type(value_type), _tmp(tmp), _place(place_of(node)) {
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
