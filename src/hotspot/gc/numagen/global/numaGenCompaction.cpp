// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenAdjustClosure.inline.hpp"
#include "gc/numagen/global/numaGenCompaction.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/copy.hpp"

// Filling so little of a chunk is not worth splitting the next source for.
static const size_t NegligibleRoomWords = NumaGenChunkWords / 256;

template <typename Function>
void NumaGenCompaction::sources_do(Function function) const {
  for (const size_t index : _chunks) {
    if (NumaGenChunks::kind_at(index) > NumaGenChunkKind::LargeTail) {
      function(NumaGenChunks::at(index));
    }
  }
}

// What one chunk holds fits in one chunk, so a new destination is never beyond the source.
HeapWord* NumaGenCompaction::place_small(size_t words) {
  if (words > room()) {
    _filling = _filled.append({_chunks.at(_next_empty++), 0, false});
  }
  Filled& filled = _filled.at(_filling);
  HeapWord* const result = NumaGenChunks::bottom_of(filled.index) + filled.words;
  filled.words += words;
  return result;
}

// At worst, the first adjacent chunks are the object's own.
HeapWord* NumaGenCompaction::place_large(size_t words) {
  const int span = checked_cast<int>(numagen_chunks_for(words));
  while (_chunks.at(_next_empty + span - 1) != _chunks.at(_next_empty) + span - 1) {
    _next_empty++;
  }
  const size_t index = _chunks.at(_next_empty);
  _filled.append({index, words, true});
  _next_empty += span;
  return NumaGenChunks::bottom_of(index);
}

void NumaGenCompaction::plan_as_whole(MemRegion source, size_t words) {
  HeapWord* destination = place_small(words);
  for (HeapWord* card = source.start(); card < source.end(); card += NumaGenCardWords) {
    *NumaGenTables::destinations().entry(card) = destination;
    destination += NumaGenTables::marks().count_in(MemRegion(card, NumaGenCardWords));
  }
}

void NumaGenCompaction::plan_by_card(MemRegion source) {
  const NumaGenBitmap& marks = NumaGenTables::marks();
  HeapWord* next = marks.next_set(source.start(), source.end());
  while (next < source.end()) {
    HeapWord* const first = next;
    size_t words = 0;
    for (const HeapWord* const card_end = align_up(first + 1, NumaGenCardBytes); next < card_end;) {
      const size_t size = cast_to_oop(next)->size();
      words += size;
      next = marks.next_set(next + size, source.end());
    }
    // Marks below the first object belong to one that started on an earlier card.
    *NumaGenTables::destinations().entry(first) = place_small(words) - marks.count_below(first);
  }
}

// The marks do not say where one object ends and the next begins, so only splitting a source has to read objects.
void NumaGenCompaction::plan_small(MemRegion source) {
  const size_t words = NumaGenTables::marks().count_in(source);
  if (words == 0) {
    return;
  }
  if (words <= room() || room() <= NegligibleRoomWords) {
    plan_as_whole(source, words);
  } else {
    plan_by_card(source);
  }
}

void NumaGenCompaction::plan() {
  sources_do([&](const NumaGenChunk* chunk) {
    if (chunk->is_large()) {
      *NumaGenTables::destinations().entry(chunk->bottom()) = place_large(chunk->used().word_size());
    } else {
      plan_small(chunk->range());
    }
  });
}

inline size_t NumaGenCompaction::move(HeapWord* from, bool is_large) {
  NumaGenAdjustClosure adjust;
  const size_t words = cast_to_oop(from)->oop_iterate_size(&adjust);
  HeapWord* const to = NumaGenAdjustClosure::new_address(from);
  if (to != from) {
    Copy::aligned_conjoint_words(from, to, words);
  }
  if (!is_large) {
    NumaGenTables::object_starts().record(to, words);
  }
  return words;
}

size_t NumaGenCompaction::compact() {
  const NumaGenBitmap& marks = NumaGenTables::marks();
  size_t total = 0;
  sources_do([&](const NumaGenChunk* chunk) {
    for (HeapWord* next = marks.next_set(chunk->bottom(), chunk->end()); next < chunk->end();) {
      const size_t words = move(next, chunk->is_large());
      total += words;
      next = marks.next_set(next + words, chunk->end());
    }
  });
  return total;
}

void NumaGenCompaction::finish() {
  sources_do([](NumaGenChunk* chunk) {
    NumaGenTables::marks().clear_cards(MemRegion(chunk->bottom(), NumaGenChunkWords));
    NumaGenChunks::release(chunk);
  });
  for (const Filled& filled : _filled) {
    NumaGenChunk* const chunk = NumaGenChunks::take_old_at(filled.index, filled.is_large ? filled.words : 0);
    chunk->set_top(chunk->bottom() + filled.words);
  }
}
