// SPDX-License-Identifier: GPL-2.0-only

#include "ci/ciEnv.hpp"
#include "ci/ciMethod.hpp"
#include "code/debugInfoRec.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierSetC2.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierStubC2.hpp"
#include "gc/numagen/barrier/c2/numaGenSteeredAllocation.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "opto/addnode.hpp"
#include "opto/callnode.hpp"
#include "opto/compile.hpp"
#include "opto/machnode.hpp"
#include "opto/macro.hpp"
#include "opto/memnode.hpp"
#include "opto/output.hpp"

// Address, shift, load of the table, add, load, compare, test and branch.
static const uint FastPathNodes = 8;

static void tag(C2Access& access) {
  if (access.is_oop()) {
    // An Unsafe access is neither IN_HEAP nor IN_NATIVE if its base might be null, but references lie in the heap.
    access.set_barrier_data((access.decorators() & IN_NATIVE) != 0 ? NumaGenBarrierRoot : NumaGenBarrierField);
  }
}

Node* NumaGenBarrierSetC2::store_at_resolved(C2Access& access, C2AccessValue& val) const {
  tag(access);
  return BarrierSetC2::store_at_resolved(access, val);
}

Node* NumaGenBarrierSetC2::atomic_cmpxchg_val_at_resolved(C2AtomicParseAccess& access, Node* expected_val,
                                                          Node* new_val, const Type* val_type) const {
  tag(access);
  return BarrierSetC2::atomic_cmpxchg_val_at_resolved(access, expected_val, new_val, val_type);
}

Node* NumaGenBarrierSetC2::atomic_cmpxchg_bool_at_resolved(C2AtomicParseAccess& access, Node* expected_val,
                                                           Node* new_val, const Type* val_type) const {
  tag(access);
  return BarrierSetC2::atomic_cmpxchg_bool_at_resolved(access, expected_val, new_val, val_type);
}

Node* NumaGenBarrierSetC2::atomic_xchg_at_resolved(C2AtomicParseAccess& access, Node* new_val,
                                                   const Type* val_type) const {
  tag(access);
  return BarrierSetC2::atomic_xchg_at_resolved(access, new_val, val_type);
}

// Macro nodes are expanded from last to first, and leave the list only afterwards.
Node* NumaGenBarrierSetC2::obj_allocate(PhaseMacroExpand* macro, Node* mem, Node* toobig_false, Node* size_in_bytes,
                                        Node*& i_o, Node*& needgc_ctrl, Node*& fast_oop_ctrl, Node*& fast_oop_rawmem,
                                        intx prefetch_lines) const {
  NumaGenSteeredAllocation::FastPath path = {};
  path.io = i_o;
  path.object = BarrierSetC2::obj_allocate(macro, mem, toobig_false, size_in_bytes, path.io, path.failure, path.control,
                                           path.memory, prefetch_lines);
  if (NumaGenBarrierSetC2State::current()->may_steer()) {
    AllocateNode* const allocation = macro->C->macro_node(macro->C->macro_count() - 1)->as_Allocate();
    Node* const control = allocation->in(TypeFunc::Control);
    guarantee(toobig_false == control || toobig_false->in(0)->in(0) == control, "another allocation");
    path = NumaGenSteeredAllocation::steer_if_needed(macro, allocation, size_in_bytes, i_o, path);
  }
  i_o = path.io;
  needgc_ctrl = path.failure;
  fast_oop_ctrl = path.control;
  fast_oop_rawmem = path.memory;
  return path.object;
}

// NumaGenBarrierSet::on_slowpath_allocation_exit covers the cases where a new destination from the slow path is public.
// Nothing here tells which site the destination is from.
bool NumaGenBarrierSetC2::array_copy_requires_gc_barriers(bool tightly_coupled_alloc, BasicType type, bool is_clone,
                                                          bool is_clone_instance, ArrayCopyPhase phase) const {
  return is_reference_type(type) && (!tightly_coupled_alloc || NumaGenBarrierSetC2State::current()->may_steer());
}

void NumaGenBarrierSetC2::eliminate_gc_barrier(PhaseMacroExpand* macro, Node* node) const {
  eliminate_gc_barrier_data(node);
}

void NumaGenBarrierSetC2::eliminate_gc_barrier_data(Node* node) const {
  if (node->is_LoadStore()) {
    node->as_LoadStore()->set_barrier_data(0);
  } else if (node->is_Mem()) {
    node->as_Mem()->set_barrier_data(0);
  }
}

// By now every value that will ever be known to be null is.
bool NumaGenBarrierSetC2::final_graph_reshaping(Compile* compile, Node* n, uint opcode,
                                                Unique_Node_List& dead_nodes) const {
  if (opcode == Op_StoreP || opcode == Op_StoreN) {
    const Type* const value = n->in(MemNode::ValueIn)->bottom_type();
    if (value == TypePtr::NULL_PTR || value == TypeNarrowOop::NULL_PTR) {
      eliminate_gc_barrier_data(n);
    }
  }
  return false;
}

uint NumaGenBarrierSetC2::estimated_barrier_size(const Node* node) const {
  return MemNode::barrier_data(node) != 0 ? FastPathNodes : 0;
}

void* NumaGenBarrierSetC2::create_barrier_state(Arena* comp_arena) const {
  return new (comp_arena) NumaGenBarrierSetC2State(comp_arena);
}

void NumaGenBarrierSetC2::late_barrier_analysis() const {
  compute_liveness_at_stubs();
}

// For the escape profile. C2's own record of a store is lost if the next node is empty and from another line.
static void describe_code_before(int offset, const JVMState* place) {
  DebugInformationRecorder* const recorder = Compile::current()->debug_info();
  recorder->add_non_safepoint(offset);
  for (int depth = 1; depth <= checked_cast<int>(place->depth()); depth++) {
    const JVMState* const call = place->of_depth(depth);
    recorder->describe_scope(offset, methodHandle(), call->method(), call->bci(), false /* reexecute */);
  }
  recorder->end_non_safepoint(offset);
}

void NumaGenBarrierSetC2::emit_stubs(CodeBuffer& cb) const {
  MacroAssembler masm(&cb);
  for (NumaGenBarrierStubC2* const stub : NumaGenBarrierSetC2State::current()->stubs()) {
    if (cb.insts()->maybe_expand_to_ensure_remaining(PhaseOutput::MAX_inst_size) && cb.blob() == nullptr) {
      ciEnv::current()->record_failure("CodeCache is full");
      return;
    }
    Assembler::InlineSkippedInstructionsCounter not_counted_for_inlining(&masm);
    NumaGenBarrierSetAssembler::instance()->c2_slow_path(&masm, stub);
    if (stub->place() != nullptr) {
      describe_code_before(masm.offset(), stub->place());
    }
  }
  masm.flush();
}

NumaGenBarrierSetC2State* NumaGenBarrierSetC2State::current() {
  return static_cast<NumaGenBarrierSetC2State*>(Compile::current()->barrier_set_state());
}

bool NumaGenBarrierSetC2State::may_steer() {
  if (_may_steer.is_default()) {
    const ciMethod* const method = Compile::current()->method();
    _may_steer = method != nullptr && NumaGenSites::is_steered_method(method->get_Method());
  }
  return _may_steer;
}

bool NumaGenBarrierSetC2State::needs_liveness_data(const MachNode* mach) const {
  return mach->barrier_data() != 0;
}
