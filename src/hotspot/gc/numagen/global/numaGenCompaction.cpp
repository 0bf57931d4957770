// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/global/numaGenAdjustClosure.inline.hpp"
#include "gc/numagen/global/numaGenCompaction.hpp"
#include "gc/numagen/global/numaGenMarkedObjects.inline.hpp"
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
  return heap_start + _slider.place(pointer_delta(source, heap_start), words);
}

// The marks do not say where one object ends and the next begins, but they do for a source that is not split.
bool NumaGenCompaction::try_plan_as_whole(const NumaGenChunk* source) {
  const size_t index = NumaGenChunks::index_of(source->bottom());
  if (NumaGenMarkedObjects::tie_to_previous(index) || NumaGenMarkedObjects::tie_to_previous(index + 1)) {
    return false;
  }
  const size_t words = NumaGenTables::marks().count_in(source->range());
  if (words == 0) {
    return true;
  }
  if (words > _slider.room() && _slider.room() > NegligibleRoomWords) {
    return false;
  }
  HeapWord* destination = place(source->bottom(), words);
  for (HeapWord* card = source->bottom(); card < source->end(); card += NumaGenCardWords) {
    *NumaGenTables::destinations().entry(card) = destination;
    destination += NumaGenTables::marks().count_in(MemRegion(card, NumaGenCardWords));
  }
  return true;
}

// The objects that start on one card are placed together.
void NumaGenCompaction::plan_by_card(const NumaGenChunk* source, NumaGenMarkedObjects* objects) {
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

void NumaGenCompaction::plan() {
  NumaGenMarkedObjects objects;
  sources_do([&](const NumaGenChunk* source) {
    if (!try_plan_as_whole(source)) {
      plan_by_card(source, &objects);
    }
  });
}

inline size_t NumaGenCompaction::move(HeapWord* from) {
  NumaGenAdjustClosure adjust;
  const size_t words = cast_to_oop(from)->oop_iterate_size(&adjust);
  HeapWord* const to = NumaGenAdjustClosure::new_address(from);
  if (to != from) {
    Copy::aligned_conjoint_words(from, to, words);
  }
  NumaGenTables::object_starts().record(to, words);
  if (NumaGenChunks::index_of(to) != NumaGenChunks::index_of(to + words - 1)) {
    _crossing.append(MemRegion(to, words));
  }
  return words;
}

size_t NumaGenCompaction::compact() {
  NumaGenMarkedObjects objects;
  size_t total = 0;
  sources_do([&](const NumaGenChunk* source) {
    objects.starts_do(source, [&](HeapWord* from) {
      const size_t words = move(from);
      total += words;
      return words;
    });
  });
  return total;
}

void NumaGenCompaction::finish(NumaGenCensus* census) {
  NumaGenReleaseBatch emptied(true /* may_be_old */);
  const GrowableArrayView<NumaGenSlider::Filled>& filled = _slider.filled();
  int next = 0;
  for (const size_t index : _slider.chunks()) {
    const NumaGenChunkKind kind = NumaGenChunks::kind_at(index);
    if (kind > NumaGenChunkKind::LargeTail) {
      NumaGenTables::marks().clear_cards(MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunkWords));
    }
    if (next < filled.length() && filled.at(next).index == index) {
      if (kind == NumaGenChunkKind::Free) {
        NumaGenChunks::pools()->take_at(index, 1);
      }
      NumaGenChunk* const chunk = NumaGenChunks::make_old(index, 0);
      chunk->allocate(filled.at(next++).words);
      census->count_old(chunk);
      NumaGenChunks::open_to_scans(chunk);
    } else if (kind != NumaGenChunkKind::Free) {
      emptied.add(index, 1);
    }
  }
  for (const MemRegion object : _crossing) {
    NumaGenChunks::record_crossing(object);
  }
}
