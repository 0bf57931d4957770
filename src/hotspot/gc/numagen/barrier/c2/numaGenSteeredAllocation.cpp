// SPDX-License-Identifier: GPL-2.0-only

#include "ci/ciMethod.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierStubC2.hpp"
#include "gc/numagen/barrier/c2/numaGenSteeredAllocation.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "opto/addnode.hpp"
#include "opto/callnode.hpp"
#include "opto/cfgnode.hpp"
#include "opto/macro.hpp"
#include "opto/memnode.hpp"
#include "opto/mulnode.hpp"
#include "opto/subnode.hpp"

#include <initializer_list>

using FastPath = NumaGenSteeredAllocation::FastPath;

// Each has been moved into the initialization, and has lost its barrier there.
static void restore_barriers(const InitializeNode* initialization) {
  for (uint i = InitializeNode::RawStores; i < initialization->req(); i++) {
    Node* const store = initialization->in(i);
    if (store->Opcode() == Op_StoreN || store->Opcode() == Op_StoreP) {
      store->as_Store()->set_barrier_data(NumaGenBarrierField);
    }
  }
}

// Null unless it has to be steered. An initialization that serves several allocations cannot be found from them.
static const NumaGenSite* steered_site_of(AllocateNode* allocation) {
  const JVMState* const place = allocation->jvms();
  if (allocation->initialization() == nullptr || place->bci() < 0 ||
      !NumaGenSiteKey::can_be_pretenured(place->method()->java_code_at_bci(place->bci()),
                                         allocation->is_AllocateArray())) {
    return nullptr;
  }
  NumaGenSiteKey key;
  for (const JVMState* call = place; call != nullptr; call = call->caller()) {
    key.add_call(call->method()->get_Method(), call->bci());
  }
  return NumaGenSites::steer(key, Compile::current()->compile_id());
}

// The fast path finds the top and the end through the thread's address, so that address is shifted.
// Like its own loads, these depend on the control, or they could move up across a safepoint. Returns the shift.
static Node* choose_buffer(PhaseMacroExpand* macro, const NumaGenSite* site, Node* top) {
  Node* const tlab_base = top->in(MemNode::Address)->in(AddPNode::Address);
  guarantee(tlab_base->Opcode() == Op_ThreadLocal && tlab_base->outcnt() == 2, "others would be shifted too");

  const auto load_word = [&](Node* address) {
    return macro->transform_later(new LoadLNode(top->in(MemNode::Control), top->in(MemNode::Memory), address,
                                                TypeRawPtr::BOTTOM, TypeLong::LONG, MemNode::unordered));
  };
  Node* const thread = macro->transform_later(new ThreadLocalNode());
  Node* const mask = load_word(macro->makecon(TypeRawPtr::make(site->mask_address())));
  Node* const distance = load_word(
      macro->basic_plus_adr(macro->top(), thread, in_bytes(NumaGenThreadData::pretenuring_distance_offset())));
  Node* const shift = macro->transform_later(new AndLNode(mask, distance));
  macro->replace_node(tlab_base, macro->basic_plus_adr(macro->top(), thread, shift));
  return shift;
}

static HeapWord* allocate_in_range(JavaThread* thread, intptr_t shift, size_t bytes) {
  const size_t words = bytes / HeapWordSize;
  return shift == 0 ? nullptr : NumaGenMutator::of(thread)->pretenurer().allocate_without_safepoint(words);
}

static const TypeTuple* tuple_of(std::initializer_list<const Type*> types) {
  const Type** const fields = TypeTuple::fields(checked_cast<uint>(types.size()));
  uint count = TypeFunc::Parms;
  for (const Type* const type : types) {
    fields[count++] = type;
  }
  return TypeTuple::make(count, fields);
}

// The call reads the headers of the buffer's objects. Those are in raw memory, so it comes after their stores.
static FastPath add_leaf_call(PhaseMacroExpand* macro, Node* shift, Node* size, Node* io, const FastPath& path) {
  const auto add = [&](Node* node) { return macro->transform_later(node); };
  const TypeFunc* const type =
      TypeFunc::make(tuple_of({TypeRawPtr::BOTTOM, TypeLong::LONG, Type::HALF, TypeLong::LONG, Type::HALF}),
                     tuple_of({TypeRawPtr::BOTTOM}));
  Node* const call = add(macro->make_leaf_call(path.failure, path.object->in(MemNode::Memory), type,
                                               CAST_FROM_FN_PTR(address, allocate_in_range),
                                               "NumaGen allocate in range", TypeRawPtr::BOTTOM,
                                               add(new ThreadLocalNode()), shift, macro->top(), size, macro->top()));
  Node* const object = add(new ProjNode(call, TypeFunc::Parms));
  Node* const has_object = add(new BoolNode(add(new CmpPNode(object, macro->zerocon(T_ADDRESS))), BoolTest::ne));
  IfNode* const test =
      add(new IfNode(add(new ProjNode(call, TypeFunc::Control)), has_object, PROB_FAIR, COUNT_UNKNOWN))->as_If();

  RegionNode* const region = new RegionNode(3);
  const auto join = [&](Node* node, Node* inline_input, Node* called_input) {
    node->init_req(1, inline_input);
    node->init_req(2, called_input);
    return add(node);
  };
  Node* const control = join(region, path.control, add(new IfTrueNode(test)));
  Node* const memory = add(new ProjNode(call, TypeFunc::Memory));
  return {join(new PhiNode(region, TypeRawPtr::BOTTOM), path.object, object), control,
          join(new PhiNode(region, Type::MEMORY, TypeRawPtr::BOTTOM), path.memory, memory),
          join(new PhiNode(region, Type::ABIO), path.io, io), add(new IfFalseNode(test))};
}

FastPath NumaGenSteeredAllocation::steer_if_needed(PhaseMacroExpand* macro, AllocateNode* allocation, Node* size,
                                                   Node* io, const FastPath& path) {
  const NumaGenSite* const site = steered_site_of(allocation);
  if (site == nullptr) {
    return path;
  }
  restore_barriers(allocation->initialization());
  return add_leaf_call(macro, choose_buffer(macro, site, path.object), size, io, path);
}
