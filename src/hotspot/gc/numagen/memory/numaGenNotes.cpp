// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenNotes.hpp"
#include "memory/allocation.inline.hpp"
#include "utilities/count_trailing_zeros.hpp"

bool NumaGenNotes::_is_in_use = false;
uint8_t* NumaGenNotes::_turns = nullptr;
volatile NumaGenNotes::GroupSet* NumaGenNotes::_noted_groups = nullptr;
volatile size_t NumaGenNotes::_cards[MaxGroups] = {};

NumaGenNotes::Writer::~Writer() {
  for (uint group = 0; group < MaxGroups; group++) {
    if (_added[group] != 0) {
      Atomic::add(&_cards[group], _added[group], memory_order_relaxed);
    }
  }
}

void NumaGenNotes::initialize() {
  _turns = MmapArrayAllocator<uint8_t>::allocate(NumaGenChunks::count(), mtGC);
  _noted_groups = MmapArrayAllocator<GroupSet>::allocate(NumaGenChunks::count(), mtGC);
}

void NumaGenNotes::begin() {
  _is_in_use = true;
  for (volatile size_t& cards : _cards) {
    cards = 0;
  }
}

// One worker may be scanning a chunk's cards while another tenures into its rest.
static bool try_set_bit(volatile uint64_t* word, size_t bit) {
  const uint64_t mask = uint64_t(1) << bit;
  return (Atomic::load(word) & mask) == 0 && (Atomic::fetch_then_or(word, mask, memory_order_relaxed) & mask) == 0;
}

bool NumaGenNotes::try_add(const void* field, uint group) {
  const size_t index = NumaGenChunks::index_of(field);
  const NumaGenChunkKind kind = NumaGenChunks::kind_at(index);
  if (kind != NumaGenChunkKind::Old && kind != NumaGenChunkKind::LargeTail) {
    return false;
  }
  const size_t card = pointer_delta(field, NumaGenChunks::bottom_of(index), NumaGenCardBytes);
  try_set_bit(&_noted_groups[index], group);
  return try_set_bit(line(index, group) + card / BitsPerLong, card % BitsPerLong);
}

void NumaGenNotes::clear(size_t index) {
  if (_is_in_use) {
    NumaGenTables::notes().fill(NumaGenChunks::bottom_of(index), NumaGenChunks::bottom_of(index + 1), 0);
    Atomic::store(&_noted_groups[index], GroupSet(0));
  }
}

size_t NumaGenNotes::next_noted(GroupSet groups, size_t from, size_t limit) {
  // A chunk that has been freed since may have lost its memory.
  while (from < limit && ((_noted_groups[from] & groups) == 0 || NumaGenChunks::at(from)->scanned_words() == 0)) {
    from++;
  }
  return from;
}

void NumaGenNotes::dirty_noted_cards(GroupSet groups, size_t index) {
  for (size_t word = 0; word < LineWords; word++) {
    uint64_t cards = 0;
    for (GroupSet left = groups & _noted_groups[index]; left != 0; left &= left - 1) {
      cards |= line(index, count_trailing_zeros(left))[word];
    }
    for (; cards != 0; cards &= cards - 1) {
      const size_t card = word * BitsPerLong + count_trailing_zeros(cards);
      NumaGenTables::cards().dirty(NumaGenChunks::bottom_of(index) + card * NumaGenCardWords);
    }
  }
}
