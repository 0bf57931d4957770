// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSTUBC2_HPP
#define SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSTUBC2_HPP

#include "asm/macroAssembler.hpp"
#include "gc/shared/c2/barrierSetC2.hpp"

class JVMState;

// The barrier data of a C2 store.
const uint8_t NumaGenBarrierField = 1; // Into an object.
const uint8_t NumaGenBarrierRoot = 2;  // Into a VM root.

// The out-of-line part of one store's barrier.
class NumaGenBarrierStubC2 : public BarrierStubC2 {
  const Address _field;
  const Register _value;
  const BasicType _value_type;
  const Register _tmp;
  const JVMState* const _place;

  NumaGenBarrierStubC2(const MachNode* node, Address field, Register value, BasicType value_type, Register tmp);

public:
  // Emits the inline part, and queues the stub. The value is a T_OBJECT or a T_NARROWOOP.
  static void emit_barrier(MacroAssembler* masm, const MachNode* node, Address field, Register value,
                           BasicType value_type, Register tmp);

  Address field() const { return _field; }
  Register value() const { return _value; }
  BasicType value_type() const { return _value_type; }
  Register tmp() const { return _tmp; }
  bool stores_to_root() const { return barrier_data() == NumaGenBarrierRoot; }

  // Where the store is in the Java code. Null unless the compilation records places between safepoints.
  const JVMState* place() const { return _place; }
};

#endif // SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSTUBC2_HPP
