// SPDX-License-Identifier: GPL-2.0-only

#include "ci/ciMethod.hpp"
#include "gc/numagen/barrier/c2/numaGenBarrierStubC2.hpp"
#include "gc/numagen/barrier/c2/numaGenSteeredAllocation.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "opto/addnode.hpp"
#include "opto/callnode.hpp"
#include "opto/macro.hpp"
#include "opto/memnode.hpp"
#include "opto/mulnode.hpp"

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
// Like its own loads, these depend on the control, or they could move up across a safepoint.
static void choose_buffer(PhaseMacroExpand* macro, const NumaGenSite* site, Node* top) {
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
}

void NumaGenSteeredAllocation::steer_if_needed(PhaseMacroExpand* macro, AllocateNode* allocation, Node* top) {
  const NumaGenSite* const site = steered_site_of(allocation);
  if (site != nullptr) {
    restore_barriers(allocation->initialization());
    choose_buffer(macro, site, top);
  }
}
