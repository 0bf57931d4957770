// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/full/numaGenAdjustClosure.inline.hpp"
#include "gc/numagen/full/numaGenCompaction.hpp"
#include "gc/numagen/full/numaGenMarkedObjects.inline.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenReleaseBatch.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/copy.hpp"

// Filling so little of a chunk is not worth splitting the next source for.
static const size_t NegligibleRoomWords = NumaGenChunkWords / 256;

void NumaGenCompaction::add(size_t first, size_t count) {
  for (size_t index = first; index < first + count; index++) {
    _slider.add(index);
  }
}

template <typename Function>
void NumaGenCompaction::sources_do(Function function) const {
  for (const size_t index : _slider.chunks()) {
    if (NumaGenChunks::kind_at(index) > NumaGenChunkKind::LargeTail) {
      function(NumaGenChunks::at(index));
    }
  }
}

HeapWord* NumaGenCompaction::place(const HeapWord* source, size_t words) {
  HeapWord* const heap_start = NumaGenChunks::bottom_of(0);
  HeapWord* const placed = heap_start + _slider.place(pointer_delta(source, heap_start), words);
  return placed - distance_of(_slider.filled().length() - 1) * NumaGenChunkWords;
}

// No object lies partly in the range. Unless it has to be split, the marks then say all.
bool NumaGenCompaction::try_plan_as_whole(MemRegion source) {
  const size_t words = NumaGenTables::marks().count_in(source);
  if (words == 0) {
    return true;
  }
  if (words > _slider.room() && _slider.room() > NegligibleRoomWords) {
    return false;
  }
  HeapWord* destination = place(source.start(), words);
  for (HeapWord* card = source.start(); card < source.end(); card += NumaGenCardWords) {
    *NumaGenTables::destinations().entry(card) = destination;
    destination += NumaGenTables::marks().count_in(MemRegion(card, NumaGenCardWords));
  }
  return true;
}

// The objects that start on one card are placed together.
void NumaGenCompaction::plan_by_card(MemRegion source, NumaGenMarkedObjects* objects) {
  HeapWord* first = nullptr;
  size_t words = 0;
  const auto place_together = [&]() {
    if (words != 0) {
      // Marks below the first object belong to one that started on an earlier card.
      *NumaGenTables::destinations().entry(first) = place(first, words) - NumaGenTables::marks().count_below(first);
    }
  };
  objects->starts_do(source, [&](HeapWord* start) {
    if (align_down(start, NumaGenCardBytes) > first) {
      place_together();
      first = start;
      words = 0;
    }
    const size_t size = cast_to_oop(start)->size();
    words += size;
    return size;
  });
  place_together();
}

// The first card after this one that the marks show no object to enter, or the limit.
static HeapWord* next_break(HeapWord* card, const HeapWord* limit) {
  const NumaGenBitmap& marks = NumaGenTables::marks();
  do {
    card += NumaGenCardWords;
  } while (card < limit && marks.is_set(card - 1) && marks.is_set(card));
  return card;
}

// Reading objects is what takes time, so that is left for the part of a source that has to be split.
void NumaGenCompaction::plan(const NumaGenChunk* source, NumaGenMarkedObjects* objects) {
  const size_t index = NumaGenChunks::index_of(source->bottom());
  if (NumaGenMarkedObjects::tie_to_previous(index) || NumaGenMarkedObjects::tie_to_previous(index + 1)) {
    plan_by_card(source->range(), objects);
  } else if (!try_plan_as_whole(source->range())) {
    for (MemRegion part(source->bottom(), source->bottom()); part.end() < source->end();) {
      part = MemRegion(part.end(), next_break(part.end(), source->end()));
      if (!try_plan_as_whole(part)) {
        plan_by_card(part, objects);
      }
    }
  }
}

void NumaGenCompaction::plan() {
  _slider.restart();
  NumaGenMarkedObjects objects;
  sources_do([&](const NumaGenChunk* source) { plan(source, &objects); });
}

void NumaGenCompaction::claim_chunks(GrowableArrayView<uint>* words_by_chunk) const {
  for (int i = 0; i < _slider.filled().length(); i++) {
    NumaGenChunks::pools()->make_ready(_slider.filled().at(i).index, 1);
    NumaGenChunks::pools()->make_ready(final_index_of(i), 1);
    words_by_chunk->at(checked_cast<int>(final_index_of(i))) = checked_cast<uint>(_slider.filled().at(i).words);
  }
}

// Destinations come in ascending order.
inline HeapWord* NumaGenCompaction::before_gathering(HeapWord* destination) {
  if (_distances.is_empty()) {
    return destination;
  }
  while (final_index_of(_filling) < NumaGenChunks::index_of(destination)) {
    _filling++;
  }
  return destination + distance_of(_filling) * NumaGenChunkWords;
}

inline void NumaGenCompaction::record(HeapWord* to, size_t words) {
  if (align_up(to, NumaGenCardBytes) < to + words) {
    NumaGenTables::object_starts().record(to, words);
    if (NumaGenChunks::index_of(to) != NumaGenChunks::index_of(to + words - 1)) {
      _crossing.append(MemRegion(to, words));
    }
  }
}

// Objects that lie end to end before and after are adjusted where they are, and then moved in one piece.
size_t NumaGenCompaction::compact(const NumaGenChunk* source, NumaGenMarkedObjects* objects) {
  NumaGenAdjustClosure adjust;
  size_t total = 0;
  MemRegion piece;
  HeapWord* destination = nullptr;
  const auto move_piece = [&]() {
    if (destination != piece.start()) {
      Copy::aligned_conjoint_words(piece.start(), destination, piece.word_size());
    }
    total += piece.word_size();
  };
  objects->starts_do(source->range(), [&](HeapWord* from) {
    const size_t words = cast_to_oop(from)->oop_iterate_size(&adjust);
    HeapWord* const new_address = NumaGenAdjustClosure::new_address(from);
    HeapWord* const to = before_gathering(new_address);
    if (from != piece.end() || to != destination + piece.word_size()) {
      move_piece();
      piece = MemRegion(from, from);
      destination = to;
    }
    piece.set_word_size(piece.word_size() + words);
    record(new_address, words);
    return words;
  });
  move_piece();
  return total;
}

size_t NumaGenCompaction::compact() {
  NumaGenMarkedObjects objects;
  size_t total = 0;
  sources_do([&](const NumaGenChunk* source) { total += compact(source, &objects); });
  return total;
}

void NumaGenCompaction::rebuild_chunks(const GrowableArrayView<uint>& words_by_chunk, NumaGenCensus* census) const {
  NumaGenReleaseBatch emptied(true /* may_be_old */);
  for (const size_t index : _slider.chunks()) {
    const NumaGenChunkKind kind = NumaGenChunks::kind_at(index);
    if (kind > NumaGenChunkKind::LargeTail) {
      NumaGenTables::marks().clear_cards(MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunkWords));
    }
    const size_t words = words_by_chunk.at(checked_cast<int>(index));
    if (words != 0) {
      if (kind == NumaGenChunkKind::Free) {
        NumaGenChunks::pools()->take_at(index, 1);
      }
      NumaGenChunk* const chunk = NumaGenChunks::make_old(index, 0);
      chunk->allocate(words);
      census->count_old(chunk);
      NumaGenChunks::open_to_scans(chunk);
    } else if (kind != NumaGenChunkKind::Free) {
      emptied.add(index, 1);
    }
  }
}

void NumaGenCompaction::record_crossings() const {
  for (const MemRegion object : _crossing) {
    NumaGenChunks::record_crossing(object);
  }
}
