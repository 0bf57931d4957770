// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentCycle.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/local/numaGenThreadScan.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/memory/numaGenSparseChunks.hpp"
#include "gc/numagen/memory/numaGenVerifier.hpp"
#include "gc/shared/oopStorage.hpp"
#include "gc/shared/oopStorageSet.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"
#include "gc/shared/workerThread.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/handshake.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/safepoint.hpp"
#include "runtime/threads.hpp"
#include "utilities/copy.hpp"

// Two usually do. No number would for a busy thread in shared mode, whose new objects are white.
static const uint MaxRounds = 8;

// A chunk is worth allocating in again if live objects start on no more of its cards.
static const size_t SparseCards = 128;

// What has lived through so many cycles will probably live through many more.
static const uint LastingCycles = 10;

template <typename Function>
void NumaGenConcurrentCycle::handshake(const char* name, Function function) {
  class Closure : public HandshakeClosure {
    const Function& _function;
    size_t* const _handshakes;

  public:
    Closure(const char* name, const Function& function, size_t* handshakes)
      : HandshakeClosure(name), _function(function), _handshakes(handshakes) {}

    void do_thread(Thread* thread) override {
      _function(JavaThread::cast(thread));
      Atomic::inc(_handshakes);
    }
  } closure(name, function, &_result.work.handshakes);
  Handshake::execute(&closure);
}

bool NumaGenConcurrentCycle::is_too_much_to_begin() {
  size_t root_handles = 0;
  for (const OopStorage* storage : OopStorageSet::Range<OopStorageSet::Id>()) {
    root_handles += storage->allocation_count();
  }
  return NumaGenConcurrentWork::is_too_much_to_begin(static_cast<size_t>(Threads::number_of_threads()), root_handles);
}

void NumaGenConcurrentCycle::condemn() {
  NumaGenSparseChunks::withdraw();
  NumaGenConcurrentMarks::clear();

  NumaGenConcurrentMarks::condemn_young_chunks();
  NumaGenSharedChunks::current_chunks_do(
      [](const NumaGenChunk* chunk) { NumaGenConcurrentMarks::spare(chunk->bottom()); });
}

// No thread can start to allocate in a condemned chunk, but each may have done so already.
void NumaGenConcurrentCycle::arm() {
  NumaGenConcurrentMarks::set_armed(true);
  handshake("NumaGenArm", [](JavaThread* thread) {
    NumaGenThreadData* const data = NumaGenThreadData::of(thread);
    data->set_shading(true);
    NumaGenConcurrentMarks::spare(thread->tlab().start());
    if (data->mutator() != nullptr) {
      NumaGenConcurrentMarks::spare(data->mutator()->heap().promotion_area());
    }
  });
  NumaGenConcurrentMarks::set_marking(true);
}

void NumaGenConcurrentCycle::scan_threads(const NumaGenDeadline& deadline) {
  _result.rounds++;
  handshake("NumaGenScan", [&](JavaThread* thread) {
    // The flag is set before the agent's own handshake, which waits for this one.
    if (thread->is_obj_deopt_suspend()) {
      NumaGenConcurrentMarks::abandon("an agent is changing a thread's frames");
      return;
    }
    NumaGenThreadScan scan(thread, deadline);
    if (!scan.run()) {
      NumaGenConcurrentMarks::abandon(NumaGenConcurrentWork::TooMuch);
    }
    Atomic::add(&_result.work.frames, scan.frames());
    Atomic::add(&_result.work.objects, scan.objects());
    Atomic::add(&_result.work.references, scan.references());
  });
}

// Outside a safepoint, only the collector's own threads may walk the class loaders.
void NumaGenConcurrentCycle::trace_from_roots(NumaGenConcurrentMarker* marker) {
  class Task : public WorkerTask {
    NumaGenConcurrentMarker* const _marker;
    jlong* const _cpu_nanos;

  public:
    Task(NumaGenConcurrentMarker* marker, jlong* cpu_nanos)
      : WorkerTask("NumaGen Concurrent Mark"), _marker(marker), _cpu_nanos(cpu_nanos) {}

    void work(uint worker_id) override {
      ResourceMark rm;
      const jlong start = os::current_thread_cpu_time();
      _marker->scan_roots();
      _marker->drain();
      *_cpu_nanos += os::current_thread_cpu_time() - start;
    }
  } task(marker, &_result.cpu_nanos);
  // As at a safepoint, the scrubber must keep off the old chunks, and the old markers must let go of young objects.
  SuspendibleThreadSet::synchronize();
  _workers->run_task(&task, 1);
  SuspendibleThreadSet::desynchronize();
}

void NumaGenConcurrentCycle::mark(const NumaGenDeadline& deadline) {
  NumaGenConcurrentMarker marker(&_result.work, deadline);
  // This round also waits for the stores that began before marking did.
  scan_threads(deadline);
  if (!NumaGenConcurrentMarks::is_abandoned()) {
    trace_from_roots(&marker);
  }
  while (!NumaGenConcurrentMarks::is_abandoned()) {
    if (_result.rounds == MaxRounds) {
      NumaGenConcurrentMarks::abandon("threads keep finding objects");
      return;
    }
    scan_threads(deadline);
    if (!marker.take_grey()) {
      return;
    }
    marker.drain();
  }
}

// The handshake also waits for barriers that are in the middle of shading.
void NumaGenConcurrentCycle::disarm() {
  NumaGenConcurrentMarks::set_marking(false);
  NumaGenConcurrentMarks::set_armed(false);
  handshake("NumaGenDisarm", [&](JavaThread* thread) {
    NumaGenThreadData* const data = NumaGenThreadData::of(thread);
    data->set_shading(false);
    Atomic::add(&_result.work.shading_calls, data->shading_calls());
    data->shading_calls() = 0;
  });
}

void NumaGenConcurrentCycle::discard(NumaGenChunk* chunk) {
  if (ZapUnusedHeapArea) {
    Copy::fill_to_words(chunk->bottom(), chunk->range().word_size(), badHeapWordVal);
  }
  _result.freed_bytes += chunk->range().byte_size();
  NumaGenEden::give_back(chunk);
}

void NumaGenConcurrentCycle::keep(NumaGenChunk* chunk) {
  const NumaGenBitmap& marks = NumaGenTables::concurrent_marks();
  chunk->count_cycle();
  if (chunk->cycles() >= LastingCycles) {
    _result.lasting_objects += marks.count_in(chunk->range());
  }
  if (chunk->age() == 0 && !chunk->is_large() && marks.count_cards_in(chunk->range()) <= SparseCards) {
    _result.offered_bytes += NumaGenChunkBytes;
    NumaGenSparseChunks::offer(chunk);
  }
}

// Survivors are no part of the eden. They lie densely, and are left to the next pause.
void NumaGenConcurrentCycle::sweep() {
  NumaGenConcurrentMarks::reprieved_do([&](NumaGenChunk* chunk) { keep(chunk); });
  NumaGenConcurrentMarks::condemned_do([&](NumaGenChunk* chunk) {
    if (chunk->age() == 0) {
      discard(chunk);
    }
  });
}

NumaGenConcurrentCycle::Result NumaGenConcurrentCycle::run() {
  assert(Thread::current()->is_VM_thread() && !SafepointSynchronize::is_at_safepoint(), "wrong place");
  if (is_too_much_to_begin()) {
    _result.obstacle = NumaGenConcurrentWork::TooMuch;
    return _result;
  }
  const jlong start = os::current_thread_cpu_time();
  const jlong start_nanos = os::javaTimeNanos();
  condemn();
  arm();

  // When marking stops, a handshake may be under way. Like the last one and the sweep, it costs what arming has.
  const jlong winding_up_nanos = 2 * (os::javaTimeNanos() - start_nanos);
  mark(NumaGenDeadline(start_nanos + NumaGenConcurrentWork::MaxNanos - winding_up_nanos));
  disarm();
  _result.obstacle = NumaGenConcurrentMarks::obstacle();
  if (_result.obstacle == nullptr) {
    if (NumaGenVerify) {
      NumaGenVerifier::verify_concurrent_marks();
    }
    sweep();
  }
  _result.cpu_nanos += os::current_thread_cpu_time() - start;
  return _result;
}
