// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenNotes.hpp"
#include "gc/numagen/memory/numaGenOldMarks.hpp"
#include "memory/allocation.inline.hpp"

bool NumaGenNotes::_is_in_use = false;
NumaGenBands NumaGenNotes::_bands;
uint16_t* NumaGenNotes::_turns = nullptr;
volatile NumaGenNotes::LineSet* NumaGenNotes::_used_lines = nullptr;
volatile size_t NumaGenNotes::_cards[NumaGenBands::MaxLines] = {};

NumaGenNotes::Writer::~Writer() {
  for (uint line = 0; line < NumaGenBands::MaxLines; line++) {
    if (_added[line] != 0) {
      Atomic::add(&_cards[line], _added[line], memory_order_relaxed);
    }
  }
}

void NumaGenNotes::initialize() {
  _turns = MmapArrayAllocator<uint16_t>::allocate(NumaGenChunks::count(), mtGC);
  _used_lines = MmapArrayAllocator<LineSet>::allocate(NumaGenChunks::count(), mtGC);
}

void NumaGenNotes::begin(uint groups, uint lines) {
  _is_in_use = true;
  _bands.lay_out(groups, lines);
  for (volatile size_t& cards : _cards) {
    cards = 0;
  }
}

// The lines themselves were emptied as the last band's groups left.
void NumaGenNotes::open_next_band() {
  _bands.open_next();
  for (uint line = 0; line < _bands.size(); line++) {
    _cards[line] = 0;
  }
}

size_t NumaGenNotes::noted_cards(uint group) {
  return Atomic::load(&_cards[_bands.line_of(group)]) / (group < _bands.open_end() ? 1 : _bands.size());
}

// One worker may be scanning a chunk's cards while another tenures into its rest.
static bool try_set_bit(volatile uint64_t* word, size_t bit) {
  const uint64_t mask = uint64_t(1) << bit;
  return (Atomic::load(word) & mask) == 0 && (Atomic::fetch_then_or(word, mask, memory_order_relaxed) & mask) == 0;
}

static bool is_old_or_its_tail(size_t index) {
  const NumaGenChunkKind kind = NumaGenChunks::kind_at(index);
  return kind == NumaGenChunkKind::Old || (kind == NumaGenChunkKind::LargeTail &&
                                           NumaGenChunks::is_old(cast_to_oop(NumaGenChunks::at(index)->entrant())));
}

bool NumaGenNotes::try_add(const void* field, uint line) {
  const size_t index = NumaGenChunks::index_of(field);
  if (!is_old_or_its_tail(index) || NumaGenOldMarks::is_unscrubbed(index)) {
    return false;
  }
  const size_t card = pointer_delta(field, NumaGenChunks::bottom_of(index), NumaGenCardBytes);
  try_set_bit(&_used_lines[index], line);
  return try_set_bit(words_of(index, line) + card / BitsPerLong, card % BitsPerLong);
}

size_t NumaGenNotes::next_noted(LineSet lines, size_t from, size_t limit) {
  while (from < limit && (_used_lines[from] & lines) == 0) {
    from++;
  }
  return from;
}
