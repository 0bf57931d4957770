// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenConcurrentMarks.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "memory/allocation.inline.hpp"
#include "memory/padded.inline.hpp"

volatile bool NumaGenConcurrentMarks::_is_armed = false;
volatile bool NumaGenConcurrentMarks::_is_marking = false;
const char* volatile NumaGenConcurrentMarks::_obstacle = nullptr;
volatile NumaGenConcurrentMarks::Fate* NumaGenConcurrentMarks::_fates = nullptr;
bool NumaGenConcurrentMarks::_has_fates = false;
PaddedEnd<NumaGenConcurrentMarks::Grey>* NumaGenConcurrentMarks::_grey = nullptr;

void NumaGenConcurrentMarks::initialize() {
  _fates = MmapArrayAllocator<Fate>::allocate(NumaGenChunks::count(), mtGC);
  _grey = PaddedArray<Grey, mtGC>::create_unfreeable(NumaGenNuma::node_count());
}

// Only the kinds are read, since a descriptor may be in the middle of being written. A young chunk stays young.
void NumaGenConcurrentMarks::condemn_young_chunks() {
  _has_fates = true;
  NumaGenChunks::indices_do(NumaGenChunkKind::Young,
                            [](size_t index) { Atomic::store(&_fates[index], Fate::Condemned); });
}

void NumaGenConcurrentMarks::push_grey(oop obj) {
  Grey& grey = _grey[NumaGenNuma::current_node()];
  NumaGenLocker locker(&grey.lock);
  grey.objects.push(obj);
}

bool NumaGenConcurrentMarks::take_grey(NumaGenTraceStack* stack) {
  bool has_grey = false;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    Grey& grey = _grey[node];
    NumaGenLocker locker(&grey.lock);
    while (!grey.objects.is_empty()) {
      has_grey = true;
      stack->push(grey.objects.pop());
    }
    grey.objects.trim();
  }
  return has_grey;
}

void NumaGenConcurrentMarks::clear() {
  assert(!is_marking() && !is_armed(), "too early");
  if (!_has_fates) {
    return;
  }
  _has_fates = false;
  _obstacle = nullptr;
  NumaGenTraceStack unscanned;
  take_grey(&unscanned);
  const auto clear_marks = [](size_t index) {
    NumaGenTables::concurrent_marks().clear_cards(MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunkWords));
    _fates[index] = Fate::Untouched;
  };
  indices_do(Fate::Reprieved, clear_marks);
  indices_do(Fate::Open, clear_marks);
  const auto forget = [](size_t index) { _fates[index] = Fate::Untouched; };
  indices_do(Fate::Condemned, forget);
  indices_do(Fate::Spared, forget);
}
