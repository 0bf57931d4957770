// SPDX-License-Identifier: GPL-2.0-only

#include "code/nmethod.hpp"
#include "code/scopeDesc.hpp"
#include "gc/numagen/barrier/numaGenBarrierSet.hpp"
#include "gc/numagen/local/numaGenGapAllocator.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/migration/numaGenUseSampler.hpp"
#include "gc/numagen/numa/numaGenPinning.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "gc/numagen/remset/numaGenOldStores.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "memory/resourceArea.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/deoptimization.hpp"
#include "runtime/frame.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/registerMap.hpp"
#ifdef COMPILER1
#include "gc/numagen/barrier/c1/numaGenBarrierSetC1.hpp"
#endif
#ifdef COMPILER2
#include "gc/numagen/barrier/c2/numaGenBarrierSetC2.hpp"
#endif

class NumaGenBarrierSetC1;
class NumaGenBarrierSetC2;

NumaGenBarrierSet::NumaGenBarrierSet()
  : BarrierSet(make_barrier_set_assembler<NumaGenBarrierSetAssembler>(), make_barrier_set_c1<NumaGenBarrierSetC1>(),
               make_barrier_set_c2<NumaGenBarrierSetC2>(), nullptr /* barrier_set_nmethod */,
               nullptr /* barrier_set_stack_chunk */, BarrierSet::FakeRtti(BarrierSet::NumaGenBarrierSet)) {}

void NumaGenBarrierSet::before_field_store(const void* field, oop value) {
  if (value != nullptr && NumaGenTables::public_map().is_public(field)) {
    NumaGenOldStores::before_store(field, value);
    NumaGenPublisher::publish(value);
  }
}

void NumaGenBarrierSet::before_root_store(oop value) {
  NumaGenPublisher::publish(value);
}

// A public source holds only public values, even while other threads write to it.
void NumaGenBarrierSet::before_array_copy(const void* src, const void* dst, size_t length) {
  if (length != 0 && NumaGenTables::public_map().is_public(dst) && !NumaGenTables::public_map().is_public(src)) {
    NumaGenPublisher().add_elements(src, length);
  }
}

void NumaGenBarrierSet::after_array_copy(const void* dst, size_t length) {
  NumaGenOldStores::after_copy(dst, length);
}

static void dirty_cards_if_old(oop obj) {
  if (NumaGenChunks::is_old(obj)) {
    const HeapWord* const start = cast_from_oop<HeapWord*>(obj);
    NumaGenTables::cards().dirty(start, start + obj->size());
  }
}

void NumaGenBarrierSet::after_clone(oop clone) {
  if (!clone->is_typeArray() && NumaGenTables::is_public(clone)) {
    dirty_cards_if_old(clone);
    if (NumaGenThreadData::of(Thread::current())->is_local()) {
      NumaGenPublisher().add_referents_of(clone);
    }
  }
}

// Intrinsics such as clone and Arrays.copyOf start over in the interpreter.
static bool would_allocate_again(const frame& compiled) {
  ResourceMark rm;
  return compiled.cb()->as_nmethod()->scope_desc_at(compiled.pc())->should_reexecute();
}

// Lets C2 initialize a public object after all. Its values come from the frame, or from what that refers to.
static void make_barriers_needless(const frame& caller, const RegisterMap* map, oop new_obj) {
  ResourceMark rm;
  NumaGenPublisher publisher;
  caller.oops_do(&publisher, nullptr, map, DerivedPointerIterationMode::_ignore);
  dirty_cards_if_old(new_obj);
}

// C2 is about to initialize the object without barriers. That is right for what
// comes from a TLAB, but this object may have been born public, been published
// to a sampler, or survived a pause.
void NumaGenBarrierSet::on_slowpath_allocation_exit(JavaThread* thread, oop new_obj) {
  if (NumaGenSites::is_enabled()) {
    NumaGenMutator::of(thread)->pretenurer().after_slow_allocation(NumaGenGapAllocator::must_use_general_path());
    new_obj = thread->vm_result_oop();
  }

  // A thread in shared mode is spared a cache miss in the bitmap, since all its objects are public.
  const bool is_local = NumaGenThreadData::of(thread)->is_local();
  if (new_obj->is_typeArray() || (is_local && !NumaGenTables::is_public(new_obj))) {
    return;
  }
  if (!is_local) {
    dirty_cards_if_old(new_obj);
    return;
  }
  RegisterMap map(thread, RegisterMap::UpdateMap::include, RegisterMap::ProcessFrames::include,
                  RegisterMap::WalkContinuation::skip);
  const frame caller = thread->last_frame().sender(&map);
  if (!caller.is_compiled_frame() || caller.is_deoptimized_frame()) {
    return;
  }
  if (NumaGenChunks::of(new_obj)->is_large() && would_allocate_again(caller)) {
    make_barriers_needless(caller, &map, new_obj);
  } else {
    // The values may be private, so let the interpreter store them.
    Deoptimization::deoptimize_frame(thread, caller.id());
  }
}

void NumaGenBarrierSet::on_thread_create(Thread* thread) {
  ::new (NumaGenThreadData::of(thread)) NumaGenThreadData(
      NumaGenTables::public_map().biased_bits(), NumaGenTables::public_map().biased_filter(),
      NumaGenTables::cards().biased_base(), NumaGenTables::cards().biased_chunk_flags(), NumaGenChunks::biased_kinds());
  NumaGenPinning::on_thread_create(thread);
}

void NumaGenBarrierSet::on_thread_destroy(Thread* thread) {
  NumaGenPinning::on_thread_destroy(thread);
  NumaGenUseSampler::stop_timer(thread);
  NumaGenThreadData* const data = NumaGenThreadData::of(thread);
  delete data->mutator();
  data->forget_old_stores();
  data->~NumaGenThreadData();
}

void NumaGenBarrierSet::on_thread_detach(Thread* thread) {
  NumaGenThreadData* const data = NumaGenThreadData::of(thread);
  if (data->mutator() != nullptr) {
    data->mutator()->before_exit();
    NumaGenStatistics::add_exited_thread(data->counters());
  }
  NumaGenShading::flush(thread);
}

void NumaGenBarrierSet::print_on(outputStream* st) const {
  st->print_cr("NumaGen barrier: public bits " PTR_FORMAT ", filter " PTR_FORMAT ", cards " PTR_FORMAT " (all biased)",
               p2i(NumaGenTables::public_map().biased_bits()), p2i(NumaGenTables::public_map().biased_filter()),
               p2i(NumaGenTables::cards().biased_base()));
}
