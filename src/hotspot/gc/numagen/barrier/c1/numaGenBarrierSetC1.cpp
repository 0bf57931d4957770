// SPDX-License-Identifier: GPL-2.0-only

#include "c1/c1_LIR.hpp"
#include "c1/c1_LIRAssembler.hpp"
#include "c1/c1_LIRGenerator.hpp"
#include "c1/c1_MacroAssembler.hpp"
#include "gc/numagen/barrier/c1/numaGenBarrierSetC1.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"

class LIR_OpNumaGenBarrier : public LIR_Op {
  LIR_Opr _field;
  LIR_Opr _value;
  LIR_Opr _tmp;

public:
  LIR_OpNumaGenBarrier(LIR_Opr field, LIR_Opr value, LIR_Opr tmp) : _field(field), _value(value), _tmp(tmp) {}

  void visit(LIR_OpVisitState* state) override {
    state->do_input(_field);
    state->do_input(_value);
    // Listing the inputs as temporaries too keeps them out of the real one's register.
    state->do_temp(_field);
    state->do_temp(_value);
    state->do_temp(_tmp);
  }

  void emit_code(LIR_Assembler* ce) override {
    NumaGenBarrierSetAssembler::instance()->store_barrier(ce->masm(), Address(_field->as_pointer_register(), 0),
                                                          _value->as_register(), _tmp->as_pointer_register());
  }

  void print_instr(outputStream* out) const override {
    _field->print(out);
    _value->print(out);
    _tmp->print(out);
  }

#ifndef PRODUCT
  const char* name() const override {
    return "numagen_barrier";
  }
#endif
};

static void emit_barrier(LIRAccess& access, LIR_Opr value) {
  LIRGenerator* const gen = access.gen();
  if (value->is_constant()) {
    if (value->as_jobject() == nullptr) {
      return;
    }
    const LIR_Opr constant = value;
    value = gen->new_register(T_OBJECT);
    gen->lir()->move(constant, value);
  }

  // The store would have checked for null, but the barrier gets there first.
  if (access.access_emit_info() != nullptr) {
    gen->lir()->null_check(access.base().opr(), new CodeEmitInfo(access.access_emit_info()));
  }

  const LIR_Opr field = access.resolved_addr()->as_address_ptr()->base();
  gen->lir()->append(new LIR_OpNumaGenBarrier(field, value, gen->new_pointer_register()));
}

// Resolving into a register also moves patching, which can safepoint, ahead of the barrier.
LIR_Opr NumaGenBarrierSetC1::resolve_address(LIRAccess& access, bool resolve_in_register) {
  const bool has_barrier = access.is_oop() && (access.decorators() & ACCESS_WRITE) != 0;
  return BarrierSetC1::resolve_address(access, resolve_in_register || has_barrier);
}

void NumaGenBarrierSetC1::store_at_resolved(LIRAccess& access, LIR_Opr value) {
  if (access.is_oop()) {
    emit_barrier(access, value);
  }
  BarrierSetC1::store_at_resolved(access, value);
}

LIR_Opr NumaGenBarrierSetC1::atomic_cmpxchg_at_resolved(LIRAccess& access, LIRItem& cmp_value, LIRItem& new_value) {
  if (access.is_oop()) {
    new_value.load_item();
    emit_barrier(access, new_value.result());
  }
  return BarrierSetC1::atomic_cmpxchg_at_resolved(access, cmp_value, new_value);
}

LIR_Opr NumaGenBarrierSetC1::atomic_xchg_at_resolved(LIRAccess& access, LIRItem& value) {
  if (access.is_oop()) {
    value.load_item();
    emit_barrier(access, value.result());
  }
  return BarrierSetC1::atomic_xchg_at_resolved(access, value);
}
