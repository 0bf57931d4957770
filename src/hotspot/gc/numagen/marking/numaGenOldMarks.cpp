// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "memory/allocation.inline.hpp"
#include "runtime/orderAccess.hpp"

volatile uint64_t* NumaGenOldMarks::_counts = nullptr;
NumaGenOldMarks::State* NumaGenOldMarks::_states = nullptr;

void NumaGenOldMarks::initialize() {
  _counts = MmapArrayAllocator<uint64_t>::allocate(NumaGenChunks::count(), mtGC);
  _states = MmapArrayAllocator<State>::allocate(NumaGenChunks::count(), mtGC);
}

void NumaGenOldMarks::mark_tenured(const NumaGenChunk* chunk) {
  HeapWord* const start = chunk->bottom() + chunk->scanned_words();
  const size_t words = pointer_delta(chunk->top(), start);
  NumaGenTables::marks().set(start, chunk->is_large() ? 1 : words);
  add_live(NumaGenChunks::index_of(start), words);
}

// Whoever finds an object there must see its mark.
void NumaGenOldMarks::mark_among_others(MemRegion range) {
  const bool was_unmarked = NumaGenTables::marks().try_set(range.start(), range.word_size());
  assert(was_unmarked, "the memory is in use");
  add_live(NumaGenChunks::index_of(range.start()), range.word_size());
  OrderAccess::storestore();
}

void NumaGenOldMarks::clear(size_t index) {
  if (NumaGenChunks::kind_at(index) != NumaGenChunkKind::LargeTail) {
    const size_t words = NumaGenChunks::at(index)->is_large() ? 1 : NumaGenChunkWords;
    NumaGenTables::marks().clear_cards(MemRegion(NumaGenChunks::bottom_of(index), words));
  }
  Atomic::store(&_counts[index], uint64_t(0));
  _states[index] = State::Parsable;
}
