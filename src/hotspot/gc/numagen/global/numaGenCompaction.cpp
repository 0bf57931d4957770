// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenAdjustClosure.inline.hpp"
#include "gc/numagen/global/numaGenCompaction.hpp"
#include "gc/numagen/global/numaGenMarkedObjects.inline.hpp"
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
    _filling = _filled.append({_chunks.at(_next_empty++), 0, Content::Small});
  }
  Filled& filled = _filled.at(_filling);
  HeapWord* const result = NumaGenChunks::bottom_of(filled.index) + filled.words;
  filled.words += words;
  return result;
}

bool NumaGenCompaction::are_adjacent(int first, size_t count) const {
  return _chunks.at(first + checked_cast<int>(count) - 1) == _chunks.at(first) + count - 1;
}

// At worst, the first adjacent chunks are the object's own.
void NumaGenCompaction::skip_to_adjacent(size_t count) {
  while (!are_adjacent(_next_empty, count)) {
    _next_empty++;
  }
}

HeapWord* NumaGenCompaction::place_large(size_t words) {
  const size_t span = numagen_chunks_for(words);
  skip_to_adjacent(span);
  const size_t index = _chunks.at(_next_empty);
  _filled.append({index, words, Content::Large});
  _next_empty += checked_cast<int>(span);
  return NumaGenChunks::bottom_of(index);
}

// How much of an array can lie in the last chunk filled.
size_t NumaGenCompaction::room_after_packed(size_t words) const {
  if (_filled.is_empty() || _filled.last().content != Content::Packed) {
    return 0;
  }
  const size_t room = MIN2(words, NumaGenChunkWords - _filled.last().words);
  return room == words || are_adjacent(_next_empty - 1, 1 + numagen_chunks_for(words - room)) ? room : 0;
}

// Arrays that share a source chunk are placed one after the other, so they take no more room than before.
HeapWord* NumaGenCompaction::place_packed(size_t words) {
  size_t rest = align_up(words, NumaGenCardWords);
  const size_t shared = room_after_packed(rest);
  HeapWord* result = nullptr;
  if (shared == 0) {
    skip_to_adjacent(numagen_chunks_for(rest));
    result = NumaGenChunks::bottom_of(_chunks.at(_next_empty));
  } else {
    Filled& last = _filled.at(_filled.length() - 1);
    result = NumaGenChunks::bottom_of(last.index) + last.words;
    last.words += shared;
    rest -= shared;
  }
  while (rest > 0) {
    const size_t part = MIN2(rest, NumaGenChunkWords);
    _filled.append({_chunks.at(_next_empty++), part, Content::Packed});
    rest -= part;
  }
  return result;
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
  NumaGenMarkedObjects arrays;
  sources_do([&](const NumaGenChunk* chunk) {
    if (NumaGenChunks::has_only_primitives(chunk)) {
      arrays.starts_do(chunk, [&](HeapWord* array) {
        const size_t words = cast_to_oop(array)->size();
        *NumaGenTables::destinations().entry(array) = place_packed(words);
        return words;
      });
    } else if (chunk->is_large()) {
      *NumaGenTables::destinations().entry(chunk->bottom()) = place_large(chunk->used().word_size());
    } else {
      plan_small(chunk->range());
    }
  });
}

inline size_t NumaGenCompaction::move(HeapWord* from, bool is_small) {
  NumaGenAdjustClosure adjust;
  const size_t words = cast_to_oop(from)->oop_iterate_size(&adjust);
  HeapWord* const to = NumaGenAdjustClosure::new_address(from);
  if (to != from) {
    Copy::aligned_conjoint_words(from, to, words);
  }
  if (is_small) {
    NumaGenTables::object_starts().record(to, words);
  }
  return words;
}

size_t NumaGenCompaction::compact() {
  NumaGenMarkedObjects objects;
  size_t total = 0;
  sources_do([&](const NumaGenChunk* chunk) {
    const bool is_small = !chunk->is_large() && !chunk->is_packed();
    objects.starts_do(chunk, [&](HeapWord* from) {
      const size_t words = move(from, is_small);
      total += words;
      return words;
    });
  });
  return total;
}

void NumaGenCompaction::take_small(const Filled& filled) const {
  NumaGenChunk* const chunk = NumaGenChunks::take_old_at(filled.index, 0);
  chunk->allocate(filled.words);
  if (filled.index != _filled.at(_filling).index) {
    chunk->close();
  }
}

void NumaGenCompaction::finish() {
  sources_do([](NumaGenChunk* chunk) {
    NumaGenTables::marks().clear_cards(MemRegion(chunk->bottom(), NumaGenChunkWords));
    NumaGenChunks::release(chunk);
  });
  for (const Filled& filled : _filled) {
    switch (filled.content) {
      case Content::Small: take_small(filled); break;
      case Content::Large: NumaGenChunks::take_old_at(filled.index, filled.words); break;
      case Content::Packed: NumaGenChunks::take_packed_at(filled.index); break;
    }
  }
}
