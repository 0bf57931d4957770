// SPDX-License-Identifier: GPL-2.0-only

#include "code/debugInfo.hpp"
#include "gc/numagen/local/numaGenGapAllocator.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numaGenHooks.hpp"
#include "gc/numagen/numaGenRefillStub_x86.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/numagen/tracing/numaGenDeathWatch.hpp"
#include "gc/shared/stringdedup/stringDedup.hpp"
#include "memory/resourceArea.hpp"
#include "oops/stackChunkOop.inline.hpp"
#include "runtime/handles.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/stackChunkFrameStream.inline.hpp"
#include "runtime/thread.inline.hpp"

void NumaGenHooks::publish(oop obj) {
  NumaGenPublisher::publish(obj);
}

void NumaGenHooks::hand_to_thread(oop obj, JavaThread* receiver) {
  if (!NumaGenTables::is_private(obj) || NumaGenChunks::of(obj)->owner() != receiver) {
    NumaGenPublisher::publish(obj);
  }
}

// The barrier then publishes whichever of the deoptee's objects are stored into them.
void NumaGenHooks::objects_reallocated(GrowableArray<ScopeValue*>* objects, JavaThread* deoptee) {
  for (ScopeValue* object : *objects) {
    hand_to_thread(object->as_ObjectValue()->value()(), deoptee);
  }
}

class NumaGenPublishFrozenFrames {
  NumaGenPublisher* const _publisher;
  const intptr_t* const _limit;

public:
  NumaGenPublishFrozenFrames(NumaGenPublisher* publisher, const intptr_t* limit)
    : _publisher(publisher), _limit(limit) {}

  // Older frames were published when they froze. Going on would make each yield cost the whole stack.
  template <ChunkFrames frame_kind, typename RegisterMapT>
  bool do_frame(const StackChunkFrameStream<frame_kind>& frame, const RegisterMapT* map) {
    frame.iterate_oops(_publisher, map);
    return frame.sp() <= _limit;
  }
};

// A private chunk would be published at once, and would spoil the nursery around it.
HeapWord* NumaGenHooks::allocate_stack_chunk(oop continuation, size_t words) {
  JavaThread* const current = JavaThread::current();
  const bool would_escape = NumaGenThreadData::of(current)->is_local() && NumaGenTables::is_public(continuation);
  return would_escape ? NumaGenMutator::of(current)->try_allocate_public(words) : nullptr;
}

// A private chunk is published as a whole when the continuation comes to refer to it.
void NumaGenHooks::frames_frozen(stackChunkOop chunk, int words) {
  if (!NumaGenThreadData::of(Thread::current())->is_local() || !NumaGenTables::is_public(chunk)) {
    return;
  }
  assert(!NumaGenChunks::is_old(chunk), "frames are never frozen into an old chunk");
  ResourceMark rm;
  NumaGenPublisher publisher({NumaGenStoreSite::Kind::FrozenFrames});
  NumaGenPublishFrozenFrames frames(&publisher, chunk->sp_address() + words);
  chunk->iterate_stack(&frames);
  chunk->iterate_lockstack<oop>(&publisher);
}

void NumaGenHooks::add_refill_stubs(address* new_instance, address* new_array, address* new_array_nozero) {
  *new_instance = NumaGenRefillStub::generate(NumaGenRefillStub::Kind::Instance, *new_instance);
  *new_array = NumaGenRefillStub::generate(NumaGenRefillStub::Kind::Array, *new_array);
  *new_array_nozero = NumaGenRefillStub::generate(NumaGenRefillStub::Kind::Array, *new_array_nozero);
}

bool NumaGenHooks::new_array_in_next_gap(Klass* klass, int length, JavaThread* current) {
  const oop array = NumaGenGapAllocator::new_array(klass, length, current);
  current->set_vm_result_oop(array);
  return array != nullptr;
}

void NumaGenHooks::weak_handle_created() {
  NumaGenDeathWatch::note_weak_handle();
}

// Full pauses and markings do not spare a pinned array that nothing refers to.
void NumaGenHooks::string_pinned(oop string) {
  if (StringDedup::is_enabled()) {
    StringDedup::forbid_deduplication(string);
  }
}

jlong NumaGenHooks::allocated_bytes(JavaThread* thread) {
  NumaGenMutator* const mutator = NumaGenThreadData::of(thread)->mutator();
  const jlong counted = thread->cooked_allocated_bytes();
  return counted + (mutator == nullptr ? 0 : static_cast<jlong>(mutator->pretenurer().buffered_bytes()));
}

void NumaGenHooks::send_statistics_event() {
  NumaGenStatistics::send_event();
}

bool NumaGenHooks::is_old(oop obj) {
  return NumaGenChunks::is_old(obj);
}
