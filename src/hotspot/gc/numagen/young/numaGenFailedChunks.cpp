// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/numagen/young/numaGenFailedChunks.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "oops/oop.inline.hpp"

// Chunks of the collection set may be tied together by objects that lie across their ends, and then stay together.
static MemRegion tied_chunks(size_t index) {
  size_t first = index;
  while (NumaGenChunks::at(first)->entrant() != nullptr) {
    first--;
  }
  size_t end = index + 1;
  while (end < NumaGenChunks::count() && NumaGenChunks::kind_at(end) == NumaGenChunkKind::Young &&
         NumaGenChunks::at(end)->entrant() != nullptr) {
    end++;
  }
  return MemRegion(NumaGenChunks::bottom_of(first), NumaGenChunks::bottom_of(end));
}

static void record_old_object(HeapWord* start, size_t words) {
  NumaGenTables::object_starts().record(start, words);
  NumaGenChunks::record_crossing(MemRegion(start, words));
}

// The trace has treated it as a survivor, whose referents are shaded but whose cards mean nothing. Returns its end.
static HeapWord* keep_as_old(HeapWord* start) {
  const oop obj = cast_to_oop(start);
  obj->unset_self_forwarded();
  const size_t words = obj->size();
  record_old_object(start, words);
  if (!obj->is_typeArray()) {
    NumaGenTables::cards().dirty(start, start + words);
  }
  if (NumaGenCycle::marks_tenured()) {
    NumaGenTables::marks().set(start, 1);
    NumaGenOldMarks::add_live(NumaGenChunks::index_of(start), words);
  }
  return start + words;
}

// Returns the end of the last object.
static HeapWord* keep_objects(MemRegion chunks) {
  const NumaGenBitmap& kept = NumaGenKeptChunks::objects();
  HeapWord* top = chunks.start();
  for (HeapWord* next = kept.next_set(top, chunks.end()); next < chunks.end();
       next = kept.next_set(top, chunks.end())) {
    if (next > top) {
      CollectedHeap::fill_with_object(top, pointer_delta(next, top));
      record_old_object(top, pointer_delta(next, top));
    }
    top = keep_as_old(next);
  }
  NumaGenKeptChunks::forget_objects(chunks);
  return top;
}

static void keep_chunks(MemRegion chunks, NumaGenCensus* census) {
  const size_t first = NumaGenChunks::index_of(chunks.start());
  const size_t end = NumaGenChunks::index_of(chunks.end());
  for (size_t index = first; index < end; index++) {
    const uint destination = NumaGenChunks::at(index)->destination();
    NumaGenChunks::make_old(index, 0)->set_destination(destination);
  }

  HeapWord* const top = keep_objects(chunks);
  for (size_t index = first; index < end; index++) {
    NumaGenChunk* const chunk = NumaGenChunks::at(index);
    if (top <= chunk->bottom()) {
      NumaGenChunks::release(chunk);
    } else {
      chunk->set_top(MIN2(top, chunk->end()));
      census->count_old(chunk);
      NumaGenChunks::open_to_scans(chunk);
    }
  }
}

void NumaGenFailedChunks::make_old(NumaGenTeam* workers, NumaGenCensus* census) {
  GrowableArrayCHeap<MemRegion, mtGC> runs;
  NumaGenChunks::indices_do(NumaGenChunkKind::Young, [&](size_t index) {
    const NumaGenChunk* const chunk = NumaGenChunks::at(index);
    if (chunk->has_failed() && (runs.is_empty() || runs.last().end() <= chunk->bottom())) {
      runs.append(tied_chunks(index));
    }
  });

  const size_t count = runs.length();
  workers->for_each("NumaGen Keep Chunks", count, count, [&](uint worker_id, size_t index) {
    NumaGenCensus part;
    keep_chunks(runs.at(checked_cast<int>(index)), &part);
    census->add(part);
  });
}
