// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.inline.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/pretenuring/numaGenFreeRanges.hpp"
#include "gc/numagen/pretenuring/numaGenPretenuringBuffer.hpp"
#include "gc/numagen/remset/numaGenOldStores.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/atomic.hpp"
#include "runtime/javaThread.hpp"

NumaGenPretenuringBuffer::NumaGenPretenuringBuffer() {
  assert(byte_offset_of(NumaGenPretenuringBuffer, _end) - byte_offset_of(NumaGenPretenuringBuffer, _top) ==
             JavaThread::tlab_end_offset() - JavaThread::tlab_top_offset(),
         "not laid out like a TLAB");
}

intptr_t NumaGenPretenuringBuffer::distance_from_tlab(JavaThread* thread) const {
  return p2i(&_top) - p2i(thread) - in_bytes(JavaThread::tlab_top_offset());
}

HeapWord* NumaGenPretenuringBuffer::hard_end() const {
  return _end + CollectedHeap::min_fill_size();
}

size_t NumaGenPretenuringBuffer::free_words() const {
  return _start == nullptr ? 0 : pointer_delta(hard_end(), _top);
}

bool NumaGenPretenuringBuffer::has_room(size_t words) const {
  return words + CollectedHeap::min_fill_size() < free_words();
}

HeapWord* NumaGenPretenuringBuffer::allocate(size_t words) {
  if (!NumaGenFreeRanges::fits(words, free_words())) {
    return nullptr;
  }
  HeapWord* const result = _top;
  Atomic::store(&_top, result + words);
  return result;
}

// The start is null while the top moves to another buffer, so a top between two equal starts belongs to them.
size_t NumaGenPretenuringBuffer::used_bytes() const {
  const HeapWord* const start = Atomic::load_acquire(&_start);
  const HeapWord* const top = Atomic::load_acquire(&_top);
  return start != nullptr && start == Atomic::load(&_start) ? pointer_delta(top, start, 1) : 0;
}

void NumaGenPretenuringBuffer::fill(MemRegion memory, JavaThread* thread) {
  assert(_start == nullptr, "not retired");
  assert(!NumaGenOldStores::needs_card(cast_to_oop(memory.start())) &&
             !NumaGenOldStores::needs_card(cast_to_oop(memory.last())),
         "the barrier skips its objects");
  NumaGenThreadData::of(thread)->set_buffer(memory);
  Atomic::store(&_top, memory.start());
  _end = memory.end() - CollectedHeap::min_fill_size();
  Atomic::release_store(&_start, memory.start());
}

// No marker scans an object that is born marked. The barrier has seen all that it refers to, but for its class.
size_t NumaGenPretenuringBuffer::retire(JavaThread* thread) {
  if (_start == nullptr) {
    return 0;
  }
  assert(!NumaGenOldStores::needs_card(cast_to_oop(_start)), "the buffer has outlasted a pause");
  NumaGenThreadData::of(thread)->set_buffer(MemRegion());
  const bool is_marked = NumaGenCycle::marks_tenured();
  HeapWord* const limit = hard_end();
  if (_top < limit) {
    CollectedHeap::fill_with_object(_top, limit);
  }

  const ClassLoaderData* last_loader = nullptr;
  for (HeapWord* next = _start; next < limit;) {
    Klass* const klass = cast_to_oop(next)->klass();
    const size_t words = cast_to_oop(next)->size_given_klass(klass);
    NumaGenTables::object_starts().record(next, words);
    next += words;
    if (is_marked && klass->class_loader_data() != last_loader) {
      last_loader = klass->class_loader_data();
      const oop holder = last_loader->holder_no_keepalive();
      if (holder != nullptr) {
        NumaGenShading::shade(holder, thread);
      }
    }
  }

  const size_t bytes = pointer_delta(_top, _start, 1);
  Atomic::store(&_start, static_cast<HeapWord*>(nullptr));
  Atomic::release_store(&_top, static_cast<HeapWord*>(nullptr));
  _end = nullptr;
  return bytes;
}
