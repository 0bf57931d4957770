// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenGapAllocator.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/shared/memAllocator.hpp"
#include "gc/shared/threadLocalAllocBuffer.inline.hpp"
#include "gc/shared/tlab_globals.hpp"
#include "jfr/jfrEvents.hpp"
#include "oops/klass.hpp"
#include "prims/jvmtiExport.hpp"
#include "runtime/javaThread.hpp"

// JFR's samplers are not among these: they are served once for each chunk.
bool NumaGenGapAllocator::must_use_general_path() {
  return JvmtiExport::should_post_sampled_object_alloc() || EventObjectAllocationInNewTLAB::is_enabled() ||
         EventObjectAllocationOutsideTLAB::is_enabled() || DTraceAllocProbes || !UseTLAB || ZeroTLAB;
}

// Not retire_tlab(), whose hole no one would read: a nursery is parsed by its bitmap.
static HeapWord* start_tlab(MemRegion gap, size_t object_words, JavaThread* current) {
  current->incr_allocated_bytes(static_cast<jlong>(current->tlab().used_bytes()));
  current->fill_tlab(gap.start(), object_words, gap.word_size());
  return gap.start();
}

inline HeapWord* NumaGenGapAllocator::allocate(size_t words, JavaThread* current) {
  NumaGenMutator* const mutator = NumaGenThreadData::of(current)->mutator();
  if (mutator == nullptr || !mutator->is_local() || words > NumaGenMaxSmallWords || must_use_general_path()) {
    return nullptr;
  }

  NumaGenNursery& nursery = mutator->nursery();
  ThreadLocalAllocBuffer& tlab = current->tlab();
  if (tlab.free() > words) {
    return nullptr; // It is the buffer for pretenuring that has run out.
  }
  const size_t min_words = ThreadLocalAllocBuffer::compute_min_size(words);
  const bool is_small = words < NumaGenGaps::MinWords;
  if (!is_small && nursery.should_move_tlab(tlab.top())) {
    const MemRegion gap = nursery.overflow_tlab_in_open_chunk(min_words);
    return gap.is_empty() ? nullptr : start_tlab(gap, words, current);
  }
  if (tlab.free() < NumaGenGaps::MinWords) {
    const MemRegion gap = nursery.allocate_tlab_in_open_chunk(min_words);
    if (!gap.is_empty()) {
      return start_tlab(gap, words, current);
    }
  }

  // A small object must not keep the general path from opening the next chunk for TLABs.
  HeapWord* const result = is_small ? nullptr : nursery.overflow_in_open_chunk(words);
  if (result != nullptr) {
    current->incr_allocated_bytes(static_cast<jlong>(words * HeapWordSize));
  }
  return result;
}

oop NumaGenGapAllocator::new_array(Klass* klass, int length, JavaThread* current) {
  if (length < 0) {
    return nullptr;
  }
  const jint layout = klass->layout_helper();
  const size_t element_bytes = static_cast<size_t>(length) << Klass::layout_helper_log2_element_size(layout);
  const size_t words = align_object_size(heap_word_size(Klass::layout_helper_header_size(layout) + element_bytes));
  HeapWord* const memory = allocate(words, current);
  return memory == nullptr ? oop(nullptr)
                           : ObjArrayAllocator(klass, words, length, true /* do_zero */, current).initialize(memory);
}
