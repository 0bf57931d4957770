// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/control/numaGenInitialHeap.hpp"
#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHugePages.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/tracing/numaGenWorkers.hpp"
#include "gc/shared/gc_globals.hpp"
#include "logging/log.hpp"
#include "oops/oop.inline.hpp"

void NumaGenInitialHeap::pretouch(NumaGenWorkers* workers) {
  NumaGenChunkPools* const pools = NumaGenChunks::pools();
  NumaGenChunks::settle_below(pools->committed_chunks());
  if (NumaGenHugePages::are_wanted()) {
    NumaGenHugePages::request(NumaGenChunks::bottom_of(0), pools->limit() * NumaGenChunkBytes);
  }
  const size_t worth = pools->limit() * NumaGenChunkBytes / PreTouchParallelChunkSize;
  workers->set_active_workers(checked_cast<uint>(clamp<size_t>(worth, 1, workers->max_workers())));

  const size_t stride = pools->stride_chunks();
  NumaGenChunkClaimer strides(stride);
  workers->run("NumaGen Pretouch", [&](uint worker_id) {
    size_t bytes = 0;
    strides.claim_all(
        NumaGenNuma::current_node(), [&](size_t from, size_t limit) { return MIN2(align_up(from, stride), limit); },
        [&](size_t first) {
          pools->take_at(first, stride);
          pools->put(first, stride);
          bytes += stride * NumaGenChunkBytes;
        });
    log_debug(gc, task)("Worker %u touched %zu bytes", worker_id, bytes);
  });
}

// The archive's writer lets no object cross a 256 KB boundary, so the space splits into ordinary old chunks.
void NumaGenInitialHeap::adopt_archive(MemRegion archive_space, NumaGenCensus* census) {
  // Archived objects refer only to each other, except where the VM has since written to them.
  NumaGenChunk* const whole = NumaGenChunks::of(cast_to_oop(archive_space.start()));
  GrowableArrayCHeap<MemRegion, mtGC> written;
  NumaGenTables::cards().take(
      whole->range(), [](void* field) { ShouldNotReachHere(); },
      [&](MemRegion run, bool is_dirty) { written.push(run); });

  for (HeapWord* next = archive_space.start(); next < archive_space.end();) {
    NumaGenChunk* const chunk = NumaGenChunks::make_old(NumaGenChunks::index_of(next), 0);
    while (next < MIN2(chunk->end(), archive_space.end())) {
      const size_t words = cast_to_oop(next)->size();
      guarantee(chunk->allocate(words) == next, "archived object " PTR_FORMAT " crosses a chunk's end", p2i(next));
      NumaGenTables::object_starts().record(next, words);
      next += words;
    }
    census->count_old(chunk);
    NumaGenChunks::open_to_scans(chunk);
  }
  for (const MemRegion run : written) {
    NumaGenTables::cards().dirty(run.start(), run.end());
  }
}
