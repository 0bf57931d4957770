// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "memory/allocation.inline.hpp"
#include "utilities/population_count.hpp"

NumaGenBands NumaGenRememberedSets::_bands;
bool NumaGenRememberedSets::_has_roots = false;
uint16_t* NumaGenRememberedSets::_ranks = nullptr;
volatile NumaGenRememberedSets::Mask* NumaGenRememberedSets::_used_sets = nullptr;
volatile size_t NumaGenRememberedSets::_cards[NumaGenBands::MaxSets] = {};
volatile size_t NumaGenRememberedSets::_distinct_cards = 0;

NumaGenRememberedSets::Writer::~Writer() {
  for (uint set = 0; set < NumaGenBands::MaxSets; set++) {
    if (_added[set] != 0) {
      Atomic::add(&_cards[set], _added[set], memory_order_relaxed);
    }
  }
  if (_distinct != 0) {
    Atomic::add(&_distinct_cards, _distinct, memory_order_relaxed);
  }
}

void NumaGenRememberedSets::Writer::count_distinct_cards(size_t index) {
  for (size_t i = 0; i < PartWords; i++) {
    uint64_t cards = 0;
    for (Mask left = Atomic::load(&_used_sets[index]); left != 0; left &= left - 1) {
      cards |= words_of(index, count_trailing_zeros(left))[i];
    }
    _distinct += population_count(cards);
  }
}

void NumaGenRememberedSets::initialize() {
  _ranks = MmapArrayAllocator<uint16_t>::allocate(NumaGenChunks::count(), mtGC);
  _used_sets = MmapArrayAllocator<Mask>::allocate(NumaGenChunks::count(), mtGC);
}

void NumaGenRememberedSets::begin(uint groups, uint sets) {
  _bands.lay_out(groups, sets);
  _distinct_cards = 0;
  for (volatile size_t& cards : _cards) {
    cards = 0;
  }
}

// The sets themselves were emptied as the last band's groups left.
void NumaGenRememberedSets::open_next_band() {
  _bands.open_next();
  for (uint set = 0; set < _bands.size(); set++) {
    _cards[set] = 0;
  }
}

size_t NumaGenRememberedSets::card_count(uint group) {
  return Atomic::load(&_cards[_bands.set_of(group)]) / (group < _bands.open_end() ? 1 : _bands.size());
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

bool NumaGenRememberedSets::try_add(const void* field, uint set) {
  const size_t index = NumaGenChunks::index_of(field);
  if (!is_old_or_its_tail(index) || NumaGenOldMarks::is_unscrubbed(index)) {
    return false;
  }
  const size_t card = pointer_delta(field, NumaGenChunks::bottom_of(index), NumaGenCardBytes);
  try_set_bit(&_used_sets[index], set);
  return try_set_bit(words_of(index, set) + card / BitsPerLong, card % BitsPerLong);
}

size_t NumaGenRememberedSets::next_with_cards(Mask sets, size_t from, size_t limit) {
  while (from < limit && (_used_sets[from] & sets) == 0) {
    from++;
  }
  return from;
}
