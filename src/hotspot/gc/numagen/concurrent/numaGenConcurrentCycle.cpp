// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentCycle.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/local/numaGenThreadScan.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenVerifier.hpp"
#include "gc/shared/workerThread.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/handshake.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/safepoint.hpp"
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

void NumaGenConcurrentCycle::scan_threads() {
  _result.rounds++;
  handshake("NumaGenScan", [&](JavaThread* thread) {
    // The flag is set before the agent's own handshake, which waits for this one.
    if (thread->is_obj_deopt_suspend()) {
      Atomic::store(&_result.obstacle, "an agent is changing a thread's frames");
      return;
    }
    NumaGenThreadScan scan(thread);
    scan.run();
    Atomic::add(&_result.work.frames, scan.frames());
    Atomic::add(&_result.work.objects, scan.objects());
    Atomic::add(&_result.work.references, scan.references());
  });
}

// Outside a safepoint, only the collector's own threads may walk the class loaders.
void NumaGenConcurrentCycle::trace_from_roots() {
  class Task : public WorkerTask {
    NumaGenConcurrentCycle* const _cycle;

  public:
    explicit Task(NumaGenConcurrentCycle* cycle) : WorkerTask("NumaGen Concurrent Mark"), _cycle(cycle) {}

    void work(uint worker_id) override {
      ResourceMark rm;
      const jlong start = os::current_thread_cpu_time();
      _cycle->_marker.scan_roots();
      _cycle->_marker.drain();
      _cycle->_result.cpu_nanos += os::current_thread_cpu_time() - start;
    }
  } task(this);
  _workers->run_task(&task, 1);
}

void NumaGenConcurrentCycle::mark() {
  // This round also waits for the stores that began before marking did.
  scan_threads();
  trace_from_roots();
  while (_marker.obstacle() == nullptr) {
    if (_result.rounds == MaxRounds || _result.work.is_excessive()) {
      _result.obstacle = _result.rounds == MaxRounds ? "threads keep finding objects" : NumaGenConcurrentWork::TooMuch;
      return;
    }
    scan_threads();
    if (!_marker.take_grey()) {
      return;
    }
    _marker.drain();
  }
  _result.obstacle = _marker.obstacle();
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
    NumaGenEden::offer_sparse(chunk);
  }
}

// Survivors are no part of the eden. They lie densely, and are left to the next pause.
void NumaGenConcurrentCycle::sweep() {
  for (size_t index = 0; index < NumaGenChunks::pools()->limit(); index++) {
    NumaGenChunk* const chunk = NumaGenChunks::at(index);
    if (NumaGenConcurrentMarks::is_reprieved(index)) {
      keep(chunk);
    } else if (NumaGenConcurrentMarks::is_condemned(index) && chunk->age() == 0) {
      discard(chunk);
    }
  }
}

NumaGenConcurrentCycle::Result NumaGenConcurrentCycle::run() {
  assert(Thread::current()->is_VM_thread() && !SafepointSynchronize::is_at_safepoint(), "wrong place");
  const jlong start = os::current_thread_cpu_time();
  NumaGenEden::withdraw_sparse();
  NumaGenConcurrentMarks::clear();

  // Only the kinds are read, since a descriptor may be in the middle of being written. A young chunk stays young.
  for (size_t index = 0; index < NumaGenChunks::pools()->limit(); index++) {
    if (NumaGenChunks::kind_at(index) == NumaGenChunkKind::Young) {
      NumaGenConcurrentMarks::condemn(index);
    }
  }
  NumaGenEden::shared_chunks_do([](const NumaGenChunk* chunk) { NumaGenConcurrentMarks::spare(chunk->bottom()); });

  arm();
  mark();
  disarm();
  if (_result.obstacle == nullptr) {
    if (NumaGenVerify) {
      NumaGenVerifier::verify_concurrent_marks();
    }
    sweep();
  }
  _result.cpu_nanos += os::current_thread_cpu_time() - start;
  return _result;
}
