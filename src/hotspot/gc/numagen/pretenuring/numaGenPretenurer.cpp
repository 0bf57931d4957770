// SPDX-License-Identifier: GPL-2.0-only

#include "code/nmethod.hpp"
#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/pretenuring/numaGenPretenuredChunks.hpp"
#include "gc/numagen/pretenuring/numaGenPretenurer.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "gc/shared/allocTracer.hpp"
#include "gc/shared/stringdedup/stringDedup.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/deoptimization.hpp"
#include "runtime/frame.inline.hpp"
#include "runtime/interfaceSupport.inline.hpp"
#include "runtime/registerMap.hpp"
#include "runtime/thread.inline.hpp"

// Only a pause takes a thread's samples. One that does without pauses has nothing to gain, and so stops sampling.
static const int MaxSamplesPerThread = 128;

// The rest of a buffer is wasted at each pause, and at each refill. So a buffer has this part of what the thread
// has pretenured since the last pause, and room for so many objects. The largest still stays in cache until it is
// retired.
static const size_t PretenuredPerBuffer = 8;
static const size_t ObjectsPerBuffer = 8;
static const size_t MaxBufferWords = NumaGenChunkWords / 2;
static const size_t MaxPretenuredWords = MaxBufferWords / ObjectsPerBuffer;

NumaGenPretenurer::NumaGenPretenurer(JavaThread* thread)
  : _thread(thread), _trials(static_cast<unsigned int>(os::random())), _samples(MaxSamplesPerThread) {}

bool NumaGenPretenurer::follows_sites() const {
  return NumaGenThreadData::of(_thread)->pretenuring_distance() != 0;
}

void NumaGenPretenurer::set_follows_sites(bool follows) {
  NumaGenThreadData::of(_thread)->set_pretenuring_distance(follows ? _buffer.distance_from_tlab(_thread) : 0);
}

void NumaGenPretenurer::advance_trials() {
  if (NumaGenSites::is_enabled() && (_trials.is_on() || !_samples.is_full())) {
    _trials.advance(static_cast<uint64_t>(_thread->cooked_allocated_bytes()));
  }
}

size_t NumaGenPretenurer::max_tlab_words() {
  advance_trials();
  return align_object_size(_trials.max_tlab_bytes() / HeapWordSize);
}

void NumaGenPretenurer::retire_buffer() {
  const size_t bytes = _buffer.retire(_thread);
  _thread->incr_allocated_bytes(static_cast<jlong>(bytes));
  _ranges.count_born(_is_buffer_in_range ? bytes : 0);
  _is_buffer_in_range = false;
  _bytes_since_pause += bytes;
  _total_bytes += bytes;
}

void NumaGenPretenurer::surrender() {
  _samples.hand_over();
  _ranges.surrender(_bytes_since_pause);
  _bytes_since_pause = 0;
}

HeapWord* NumaGenPretenurer::allocate_without_safepoint(size_t words) {
  assert(follows_sites(), "the code has not chosen the buffer");
  HeapWord* const last = _buffer.allocate(words);
  if (last != nullptr || words > MaxPretenuredWords) {
    return last;
  }
  const MemRegion range = _ranges.allocate(words);
  if (range.is_empty()) {
    return nullptr;
  }
  retire_buffer();
  _buffer.fill(range, _thread);
  _is_buffer_in_range = true;
  return _buffer.allocate(words);
}

// An object that did not fit the TLAB would have opened a new one, or lie outside.
bool NumaGenPretenurer::has_missed_buffer(oop obj) const {
  const HeapWord* const start = cast_from_oop<HeapWord*>(obj);
  return NumaGenSites::has_steered_methods() && _thread->tlab().start() < start && start < _thread->tlab().top() &&
         obj->size() <= MaxPretenuredWords && !_buffer.has_room(obj->size());
}

// Free ranges come before fresh chunks. With them, the buffer stays empty until the next object asks for room.
bool NumaGenPretenurer::find_room(size_t words) {
  const uint node = NumaGenNuma::allocation_node();
  if (_ranges.find_ranges(node)) {
    const size_t more = words - MIN2(words, _ranges.credit_words());
    const bool is_granted = NumaGenPretenuredChunks::try_charge(node, more * HeapWordSize);
    _ranges.add_credit(is_granted ? more : 0);
    return is_granted;
  }
  const MemRegion memory = NumaGenPretenuredChunks::allocate(node, words);
  if (!memory.is_empty()) {
    _buffer.fill(memory, _thread);
  }
  return !memory.is_empty();
}

// Flight Recorder samples the object that opens a TLAB. This one stands for the buffer in the same way.
void NumaGenPretenurer::refill(oop misfit) {
  retire_buffer();
  const size_t words =
      clamp(_bytes_since_pause / HeapWordSize / PretenuredPerBuffer, misfit->size() * ObjectsPerBuffer, MaxBufferWords);
  if (!find_room(words)) {
    set_follows_sites(false);
    return;
  }
  AllocTracer::send_allocation_in_new_tlab(misfit->klass(), cast_from_oop<HeapWord*>(misfit), words * HeapWordSize,
                                           misfit->size() * HeapWordSize, _thread);
}

// An old reference would keep its referent, and an old string its duplicate array, until a marking has seen it.
static bool is_worth_sampling(oop obj) {
  return obj->size() <= MaxPretenuredWords && !NumaGenChunks::is_old(obj) &&
         !obj->klass()->is_reference_instance_klass() && !StringDedup::is_enabled_string(obj->klass());
}

void NumaGenPretenurer::take_sample(oop obj) {
  RegisterMap map(_thread, RegisterMap::UpdateMap::skip, RegisterMap::ProcessFrames::include,
                  RegisterMap::WalkContinuation::skip);
  const frame caller = _thread->last_frame().sender(&map);
  if (!caller.is_compiled_frame() || caller.is_deoptimized_frame()) {
    return;
  }
  nmethod* const code = caller.cb()->as_nmethod();
  if (!NumaGenSiteKey::can_be_pretenured(code, caller.pc(), obj->is_array())) {
    return;
  }
  const NumaGenSiteKey key(code, caller.pc());
  _samples.add(obj, key);

  NumaGenSite* const site = NumaGenSites::find(key);
  if (site == nullptr || !site->is_pretenured()) {
    return;
  }
  site->name_after(code, caller.pc());
  if (site->is_steered_in(code)) {
    return;
  }
  if (code->is_in_use()) {
    NumaGenSites::record_misplacement(site, code);
  } else {
    // The code has been replaced, but a loop might never return from it.
    Deoptimization::deoptimize_frame(_thread, caller.id());
  }
}

void NumaGenPretenurer::after_slow_allocation(bool is_watched_by_tool) {
  const oop obj = _thread->vm_result_oop();
  const bool was_following = follows_sites();
  const bool is_sample = _trials.is_on() && !was_following && !_samples.is_full();
  advance_trials();
  set_follows_sites(!_trials.is_on() && !is_watched_by_tool);
  if (NumaGenStressBirthplaces) {
    NumaGenSites::change_one_at_random();
  }

  // A thread whose objects are mostly born old may be far from the end of its TLAB when a trial begins.
  const bool cuts_tlab =
      was_following && _trials.is_on() && _thread->tlab().free() * HeapWordSize > 2 * NumaGenTrials::MeanTlabBytes;
  const bool refills = was_following && follows_sites() && has_missed_buffer(obj);
  if (!is_sample && !cuts_tlab && !refills) {
    return;
  }

  // Only the way back can move the object.
  const ThreadInVMfromJava in_vm(_thread, false /* check_asyncs */);
  if (cuts_tlab) {
    _thread->retire_tlab();
  } else if (refills) {
    refill(obj);
  } else if (is_worth_sampling(obj)) {
    take_sample(obj);
  }
}
