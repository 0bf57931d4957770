// SPDX-License-Identifier: GPL-2.0-only

#include "code/codeCache.hpp"
#include "compiler/compileBroker.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/base/numaGenText.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/profile/numaGenEscapeProfiler.hpp"
#include "gc/numagen/profile/numaGenStoreTrace.hpp"
#include "memory/resourceArea.hpp"
#include "oops/klass.inline.hpp"
#include "runtime/deoptimization.hpp"
#include "runtime/signature.hpp"

// Beyond this much text, a new stack keeps only its innermost frame.
static const size_t MaxStackTextBytes = 32 * M;

PlatformMutex* NumaGenEscapeProfiler::_lock = nullptr;
NumaGenTally* NumaGenEscapeProfiler::_places = nullptr;
NumaGenTally* NumaGenEscapeProfiler::_stacks = nullptr;
volatile bool NumaGenEscapeProfiler::_is_on = false;
bool NumaGenEscapeProfiler::_owns_debug_flag = false;
volatile int NumaGenEscapeProfiler::_last_vague_compile_id = 0;
volatile int NumaGenEscapeProfiler::_caught_compile_id = 0;

void NumaGenEscapeProfiler::initialize() {
  _lock = new PlatformMutex();
}

void NumaGenEscapeProfiler::start() {
  NumaGenLocker locker(_lock);
  delete _places;
  delete _stacks;
  _stacks = new NumaGenTally();
  Atomic::store(&_places, new NumaGenTally());

  // Each compilation reads the flag once, when it begins.
  if (!DebugNonSafepoints) {
    _owns_debug_flag = DebugNonSafepoints = true;
    Atomic::store(&_last_vague_compile_id, CompileBroker::get_compilation_id());
  }
  Atomic::store(&_is_on, true);
}

void NumaGenEscapeProfiler::stop() {
  NumaGenLocker locker(_lock);
  Atomic::store(&_is_on, false);
  if (_owns_debug_flag) {
    _owns_debug_flag = DebugNonSafepoints = false;
  }
}

void NumaGenEscapeProfiler::on_publication(Thread* current, const NumaGenStoreSite& site, const Klass* klass,
                                           size_t bytes) {
  NumaGenEscapeSampler& sampler = NumaGenThreadData::of(current)->escape_sampler();
  const size_t weight = sampler.weigh(bytes);
  if (weight != 0) {
    const jlong start = os::javaTimeNanos();
    // Installing a stack chunk is the last step of freezing.
    const bool is_freezing = klass->is_stack_chunk_instance_klass();
    record(current, is_freezing ? NumaGenStoreSite{NumaGenStoreSite::Kind::FrozenFrames} : site, klass, weight);
    sampler.record_sample(start, os::javaTimeNanos());
  }
}

// The internal name of an array class can hold a semicolon, which separates collapsed frames.
static const char* source_name_of(const Klass* klass) {
  stringStream name;
  if (klass->is_array_klass()) {
    klass->name()->print_as_field_external_type(&name);
  } else {
    name.print_raw(klass->external_name());
  }
  stringStream line;
  NumaGenText::print_on_one_line(&line, name.base());
  return line.as_string();
}

void NumaGenEscapeProfiler::record(Thread* current, const NumaGenStoreSite& site, const Klass* klass, size_t bytes) {
  ResourceMark rm(current);
  const NumaGenStoreTrace trace(current, site);
  if (trace.compile_id() != 0 && trace.compile_id() <= Atomic::load(&_last_vague_compile_id)) {
    // If this replaces other code, that will be caught again.
    Atomic::store(&_caught_compile_id, trace.compile_id());
    return;
  }

  const char* const class_name = source_name_of(klass);
  stringStream place;
  place.print("%s at ", class_name);
  trace.print_place_on(&place);
  stringStream stack;
  trace.print_collapsed_on(&stack);
  stack.print_raw(class_name);

  NumaGenLocker locker(_lock);
  if (_stacks->text_bytes() > MaxStackTextBytes && !_stacks->contains(stack.base())) {
    stack.reset();
    trace.print_collapsed_on(&stack, 1);
    stack.print_raw(class_name);
  }
  _places->add(place.base(), bytes);
  _stacks->add(stack.base(), bytes);
}

void NumaGenEscapeProfiler::recompile_caught_code() {
  if (Atomic::load(&_caught_compile_id) == 0) {
    return;
  }
  const int compile_id = Atomic::xchg(&_caught_compile_id, 0);
  DeoptimizationScope scope;
  {
    MutexLocker locker(CodeCache_lock, Mutex::_no_safepoint_check_flag);
    for (NMethodIterator code(NMethodIterator::not_unloading); code.next();) {
      if (code.method()->compile_id() == compile_id && code.method()->is_java_method()) {
        scope.mark(code.method(), false /* inc_recompile_counts */);
      }
    }
  }
  scope.deoptimize_marked();
}

GrowableArray<NumaGenTally::Entry> NumaGenEscapeProfiler::places() {
  NumaGenLocker locker(_lock);
  return _places->ranking();
}

GrowableArray<NumaGenTally::Entry> NumaGenEscapeProfiler::stacks() {
  NumaGenLocker locker(_lock);
  return _stacks->ranking();
}
