// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSETC2_HPP
#define SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSETC2_HPP

#include "gc/shared/c2/barrierSetC2.hpp"
#include "utilities/growableArray.hpp"

class NumaGenBarrierStubC2;

// Tags reference stores, whose barriers are expanded only when code is emitted.
//
// A barrier is dropped in two cases: the value is null, or the store is part of
// an allocation and ends before the object can be used. Being freshly allocated
// is not enough, because publication needs no safepoint:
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

// The stubs of one compilation.
class NumaGenBarrierSetC2State : public BarrierSetC2State {
  GrowableArray<NumaGenBarrierStubC2*> _stubs;

public:
  explicit NumaGenBarrierSetC2State(Arena* arena) : BarrierSetC2State(arena), _stubs(arena, 8, 0, nullptr) {}

  static NumaGenBarrierSetC2State* current();

  GrowableArray<NumaGenBarrierStubC2*>& stubs() { return _stubs; }

  bool needs_liveness_data(const MachNode* mach) const override;

  // The barrier precedes the store, whose operands must survive it.
  bool needs_livein_data() const override { return true; }
};

#endif // SHARE_GC_NUMAGEN_BARRIER_C2_NUMAGENBARRIERSETC2_HPP
