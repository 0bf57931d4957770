// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSETC2_HPP
#define SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSETC2_HPP

#include "gc/shared/c2/barrierSetC2.hpp"
#include "utilities/growableArray.hpp"
#include "utilities/tribool.hpp"

class NumaGenBarrierStubC2;

// Tags reference stores, whose barriers are expanded only when code is emitted.
//
// A barrier is dropped in two cases: the value is null, or the store is part of
// an allocation from the TLAB and ends before the object can be used. Being freshly
// allocated is not enough, because publication needs no safepoint:
//
//   v = new V();  shared.f = v;  v.g = w;   // must publish w
class NumaGenBarrierSetC2 : public BarrierSetC2 {
protected:
  Node* store_at_resolved(C2Access& access, C2AccessValue& val) const override;
  Node* atomic_cmpxchg_val_at_resolved(C2AtomicParseAccess& access, Node* expected_val, Node* new_val,
                                       const Type* val_type) const override;
  Node* atomic_cmpxchg_bool_at_resolved(C2AtomicParseAccess& access, Node* expected_val, Node* new_val,
                                        const Type* val_type) const override;
  Node* atomic_xchg_at_resolved(C2AtomicParseAccess& access, Node* new_val, const Type* val_type) const override;

public:
  Node* obj_allocate(PhaseMacroExpand* macro, Node* mem, Node* toobig_false, Node* size_in_bytes, Node*& i_o,
                     Node*& needgc_ctrl, Node*& fast_oop_ctrl, Node*& fast_oop_rawmem,
                     intx prefetch_lines) const override;
  bool array_copy_requires_gc_barriers(bool tightly_coupled_alloc, BasicType type, bool is_clone,
                                       bool is_clone_instance, ArrayCopyPhase phase) const override;
  void eliminate_gc_barrier(PhaseMacroExpand* macro, Node* node) const override;
  void eliminate_gc_barrier_data(Node* node) const override;
  bool final_graph_reshaping(Compile* compile, Node* n, uint opcode, Unique_Node_List& dead_nodes) const override;
  uint estimated_barrier_size(const Node* node) const override;

  void* create_barrier_state(Arena* comp_arena) const override;
  void late_barrier_analysis() const override;
  void emit_stubs(CodeBuffer& cb) const override;
};

// What we keep for one compilation.
class NumaGenBarrierSetC2State : public BarrierSetC2State {
  GrowableArray<NumaGenBarrierStubC2*> _stubs;
  TriBool _may_steer;

public:
  explicit NumaGenBarrierSetC2State(Arena* arena) : BarrierSetC2State(arena), _stubs(arena, 8, 0, nullptr) {}

  static NumaGenBarrierSetC2State* current();

  GrowableArray<NumaGenBarrierStubC2*>& stubs() { return _stubs; }

  // Whether objects may be born old. The first answer holds for the whole compilation.
  bool may_steer();

  bool needs_liveness_data(const MachNode* mach) const override;

  // The barrier precedes the store, whose operands must survive it.
  bool needs_livein_data() const override { return true; }
};

#endif // SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSETC2_HPP
