// SPDX-License-Identifier: GPL-2.0-only

#ifdef COMPILER2

#include "asm/macroAssembler.inline.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierSetC2.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierStubC2.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"
#include "gc/numagen/numaGenProbe_x86.hpp"

#define __ masm->

void NumaGenBarrierSetAssembler::c2_fast_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub) {
  if (stub->stores_to_root()) {
    __ jmp(*stub->entry(), false /* maybe_short */);
  } else {
    NumaGenProbe::test_filter(masm, stub->field(), stub->tmp());
    __ jcc(Assembler::notZero, *stub->entry(), false /* maybe_short */);
  }
  __ bind(*stub->continuation());
}

// Borrowing a register here is cheaper than reserving one at every store.
static Register borrow_register(const NumaGenBarrierStubC2* stub) {
  const Register candidates[] = {rax, rcx, rdx, rsi, rdi};
  for (const Register candidate : candidates) {
    if (!stub->field().uses(candidate) && candidate != stub->value() && candidate != stub->tmp()) {
      return candidate;
    }
  }
  ShouldNotReachHere();
  return noreg;
}

static void load_value(MacroAssembler* masm, Register dst, const NumaGenBarrierStubC2* stub) {
  if (stub->value_type() == T_NARROWOOP) {
    __ movl(dst, stub->value());
    __ decode_heap_oop_not_null(dst);
  } else {
    __ movptr(dst, stub->value());
  }
}

static void call_from_c2(oopDesc* value, JavaThread* current, intptr_t* sp, address pc) {
  if (NumaGenChunks::is_old(value)) {
    NumaGenShading::shade(value, current);
  } else {
    NumaGenPublisher::publish_from_c2(value, current, sp, pc);
  }
}

// It falls through, having recorded the field, if the value is not old.
void NumaGenBarrierSetAssembler::c2_clean_card_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub,
                                                    Label& call_runtime) {
  const Register tmp1 = stub->tmp();
  Label is_young;

  // Most stores of steered code link objects that have just been born old. The tests below would all find nothing.
  if (NumaGenBarrierSetC2State::current()->may_steer()) {
    load_value(masm, tmp1, stub);
    NumaGenProbe::skip_if_in_buffer(masm, tmp1, *stub->continuation());
  }
  load_value(masm, tmp1, stub);
  NumaGenProbe::test_old(masm, tmp1);
  __ jcc(Assembler::notEqual, is_young);
  NumaGenProbe::compare_phase(masm, NumaGenPhase::Idle, tmp1);
  __ jcc(Assembler::equal, *stub->continuation());
  __ lea(tmp1, stub->field());
  __ push(tmp1);
  load_value(masm, tmp1, stub);
  __ push(tmp1);
  __ call(RuntimeAddress(_old_value_path));
  __ jcc(Assembler::zero, *stub->continuation());
  __ jmp(call_runtime);

  __ bind(is_young);
  __ lea(tmp1, stub->field());
  __ push(tmp1);
  __ call(RuntimeAddress(_card_path));
}

// Most stores that get here put a global value into a global object on a dirty card. They take no branch but the last.
void NumaGenBarrierSetAssembler::c2_slow_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub) {
  const Register tmp1 = stub->tmp();
  const Register tmp2 = borrow_register(stub);
  Label is_not_global;
  Label may_be_public;
  Label is_clean;
  Label is_dirty;
  Label call_runtime;
  Label restore;

  __ bind(*stub->entry());
  if (stub->value_type() == T_NARROWOOP) {
    __ testl(stub->value(), stub->value());
  } else {
    __ testptr(stub->value(), stub->value());
  }
  __ jcc(Assembler::zero, *stub->continuation());

  if (!stub->stores_to_root()) {
    // The fast path has left the address of the filter's entry there.
    __ cmpb(Address(tmp1, 0), NumaGenPublicMap::Global);
    static_assert(NumaGenCardTable::Clean > NumaGenPublicMap::Global, "in shared mode, the filter is the card table");
    __ jcc(Assembler::above, is_clean);
    __ jcc(Assembler::below, is_not_global);
    __ bind(may_be_public);
    NumaGenProbe::test_card(masm, stub->field(), tmp1);
    __ jcc(Assembler::notEqual, is_clean);
    __ bind(is_dirty);
  }
  load_value(masm, tmp1, stub);
  NumaGenProbe::test_global(masm, tmp1);
  __ jcc(Assembler::equal, *stub->continuation());

  __ push(tmp2);
  if (!stub->stores_to_root()) {
    __ lea(tmp1, stub->field());
    NumaGenProbe::skip_if_private(masm, tmp1, tmp2, restore);
  }
  load_value(masm, tmp1, stub);
  NumaGenProbe::skip_if_public(masm, tmp1, tmp2, restore);
  __ pop(tmp2);
  __ bind(call_runtime);
  {
    __ movptr(tmp1, rsp);
    SaveLiveRegisters save(masm, stub);
    // The value and the stack pointer may each lie in the other's argument register.
    __ push(tmp1);
    load_value(masm, c_rarg0, stub);
    __ pop(c_rarg2);
    __ movptr(c_rarg1, r15_thread);
    __ Assembler::lea(c_rarg3, stub->place() != nullptr ? restore : *stub->continuation());
    __ call(RuntimeAddress(CAST_FROM_FN_PTR(address, call_from_c2)), rax);
  }
  __ jmp(*stub->continuation());

  __ bind(restore);
  __ pop(tmp2);
  __ jmp(*stub->continuation());

  if (!stub->stores_to_root()) {
    __ bind(is_not_global);
    NumaGenProbe::test_among_private(masm, stub->field(), tmp1);
    __ jcc(Assembler::equal, *stub->continuation());
    __ jmp(may_be_public);

    __ bind(is_clean);
    c2_clean_card_path(masm, stub, call_runtime);
    __ jmp(is_dirty);
  }
}

#endif // COMPILER2
