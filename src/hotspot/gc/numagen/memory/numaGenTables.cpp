// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenHugePages.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allocation.inline.hpp"
#include "memory/memoryReserver.hpp"
#include "runtime/java.hpp"
#include "runtime/os.hpp"

NumaGenTables::Storage NumaGenTables::_storage[Count];
uint NumaGenTables::_reserved_count = 0;
const HeapWord* NumaGenTables::_heap_start = nullptr;

NumaGenPublicMap NumaGenTables::_public_map;
NumaGenCardTable NumaGenTables::_cards;
NumaGenObjectStarts NumaGenTables::_object_starts;
NumaGenBitmap NumaGenTables::_marks;
NumaGenBitmap NumaGenTables::_claims;
NumaGenCardMap<HeapWord*> NumaGenTables::_destinations;
NumaGenCardMap<uint64_t> NumaGenTables::_remembered;

void* NumaGenTables::reserve(MemRegion heap, size_t entry_bytes, Use use) {
  const size_t bytes = heap.word_size() / NumaGenCardWords * entry_bytes;
  const size_t alignment = use == Use::Dense ? NumaGenHugePages::PageBytes : os::vm_allocation_granularity();
  const ReservedSpace space = MemoryReserver::reserve(align_up(bytes, alignment), alignment, os::vm_page_size(), mtGC);
  if (!space.is_reserved()) {
    vm_exit_during_initialization("Could not reserve address space for NumaGen's side tables");
  }
  _storage[_reserved_count++] = {space.base(), entry_bytes, use};
  return space.base();
}

void NumaGenTables::initialize(MemRegion heap) {
  _heap_start = heap.start();
  _public_map.initialize(_heap_start, reserve(heap, sizeof(uint64_t), Use::Sparse),
                         reserve(heap, sizeof(uint8_t), Use::Dense));
  _cards.initialize(_heap_start, reserve(heap, sizeof(uint8_t), Use::Dense),
                    MmapArrayAllocator<uint8_t>::allocate(heap.word_size() / NumaGenChunkWords, mtGC));
  _object_starts.initialize(_heap_start, reserve(heap, sizeof(uint16_t), Use::Dense));
  void* const marks = reserve(heap, sizeof(uint64_t), Use::Dense);
  _marks.initialize(_heap_start, marks);
  _remembered.initialize(_heap_start, marks);
  _claims.initialize(_heap_start, reserve(heap, sizeof(uint64_t), Use::Sparse));
  _destinations.initialize(_heap_start, reserve(heap, sizeof(HeapWord*), Use::Sparse));
  assert(_reserved_count == Count, "a table is missing");
}
