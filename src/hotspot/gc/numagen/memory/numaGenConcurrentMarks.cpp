// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "memory/allocation.inline.hpp"

volatile bool NumaGenConcurrentMarks::_is_armed = false;
volatile bool NumaGenConcurrentMarks::_is_marking = false;
const char* volatile NumaGenConcurrentMarks::_obstacle = nullptr;
volatile NumaGenConcurrentMarks::Fate* NumaGenConcurrentMarks::_fates = nullptr;
PlatformMutex* NumaGenConcurrentMarks::_grey_lock = nullptr;
NumaGenTraceStack* NumaGenConcurrentMarks::_grey = nullptr;

void NumaGenConcurrentMarks::initialize() {
  _fates = MmapArrayAllocator<Fate>::allocate(NumaGenChunks::count(), mtGC);
  _grey_lock = new PlatformMutex();
  _grey = ::new (NEW_C_HEAP_OBJ(NumaGenTraceStack, mtGC)) NumaGenTraceStack();
}

void NumaGenConcurrentMarks::push_grey(oop obj) {
  NumaGenLocker locker(_grey_lock);
  _grey->push(obj);
}

bool NumaGenConcurrentMarks::take_grey(NumaGenTraceStack* stack) {
  NumaGenLocker locker(_grey_lock);
  const bool has_grey = !_grey->is_empty();
  while (!_grey->is_empty()) {
    stack->push(_grey->pop());
  }
  _grey->trim();
  return has_grey;
}

void NumaGenConcurrentMarks::clear() {
  assert(!is_marking() && !is_armed(), "too early");
  _obstacle = nullptr;
  NumaGenTraceStack unscanned;
  take_grey(&unscanned);
  for (size_t index = 0; index < NumaGenChunks::pools()->limit(); index++) {
    if (_fates[index] == Fate::Reprieved || _fates[index] == Fate::Open) {
      NumaGenTables::concurrent_marks().clear_cards(MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunkWords));
    }
    _fates[index] = Fate::Untouched;
  }
}
