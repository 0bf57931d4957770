// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcPolicyCounters.hpp"
#include "gc/shared/generationCounters.hpp"
#include "gc/shared/hSpaceCounters.hpp"

static const size_t EdenStepChunks = 4;

// jstat expects two survivor spaces, of which the first stays empty.
void NumaGenMonitoring::create_counters() {
  new GCPolicyCounters("NumaGen", 2 /* collectors */, 2 /* generations */);
  _young_pauses = new CollectorCounters("NumaGen young pauses", 0);
  _full_pauses = new CollectorCounters("NumaGen full pauses", 1);
  _young_generation = new GenerationCounters("young", 0, 3 /* spaces */, 0, MaxHeapSize, 0);
  _old_generation = new GenerationCounters("old", 1, 1 /* spaces */, 0, MaxHeapSize, 0);
  _spaces[Eden] = new HSpaceCounters(_young_generation->name_space(), "eden", 0, MaxHeapSize, 0);
  new HSpaceCounters(_young_generation->name_space(), "s0", 1, 0, 0);
  _spaces[Survivor] = new HSpaceCounters(_young_generation->name_space(), "s1", 2, MaxHeapSize, 0);
  _spaces[Old] = new HSpaceCounters(_old_generation->name_space(), "space", 0, MaxHeapSize, 0);
  update_counters();
}

void NumaGenMonitoring::update_counters() {
  if (!UsePerfData || _young_generation == nullptr) {
    return;
  }
  for (int i = 0; i < SpaceCount; i++) {
    const Space space = static_cast<Space>(i);
    const MemoryUsage now = usage(space);
    _spaces[space]->update_all(now.committed(), now.used());
  }
  _young_generation->update_all(usage(Eden).committed() + usage(Survivor).committed());
  _old_generation->update_all(usage(Old).committed());
}

// Threads may race here, and at worst leave a slightly older figure.
void NumaGenMonitoring::follow_eden() {
  const size_t chunks = align_down(NumaGenEden::used_chunks(), EdenStepChunks);
  if (chunks != Atomic::load(&_counted_eden_chunks)) {
    Atomic::store(&_counted_eden_chunks, chunks);
    update_counters();
  }
}

size_t NumaGenMonitoring::survey() {
  size_t old_chunk_bytes = 0;
  _survivor_bytes = 0;
  _old_bytes = 0;
  NumaGenChunks::for_each([&](const NumaGenChunk* chunk) {
    const bool is_old = NumaGenChunks::kind_of(chunk) == NumaGenChunkKind::Old;
    // The last resort wins back what lies behind a large array of primitives.
    const size_t bytes = NumaGenChunks::has_only_primitives(chunk) ? chunk->used().byte_size() : chunk->taken_bytes();
    // Nothing bounds the large arrays that stay young, so a leak of them has to show in the old space.
    (is_old || chunk->is_large() ? _old_bytes : _survivor_bytes) += bytes;
    old_chunk_bytes += is_old ? chunk->range().byte_size() : 0;
  });
  return old_chunk_bytes;
}

size_t NumaGenMonitoring::used(Space space) const {
  switch (space) {
    case Eden: return NumaGenEden::used_bytes();
    case Survivor: return _survivor_bytes;
    default: return _old_bytes;
  }
}

// Free chunks belong to no space. The eden is credited with those in its budget, and the old space with the rest.
MemoryUsage NumaGenMonitoring::usage(Space space) const {
  const size_t eden = used(Eden);
  const size_t committed = NumaGenChunks::pools()->committed_chunks() * NumaGenChunkBytes;
  const size_t free = committed - MIN2(committed, eden + _survivor_bytes + _old_bytes);
  const size_t eden_free = MIN2(free, NumaGenEden::budget_bytes() - MIN2(NumaGenEden::budget_bytes(), eden));
  switch (space) {
    case Eden: return MemoryUsage(0, eden, eden + eden_free, MemoryUsage::undefined_size());
    case Survivor: return MemoryUsage(0, _survivor_bytes, _survivor_bytes, MemoryUsage::undefined_size());
    default: return MemoryUsage(0, _old_bytes, _old_bytes + free - eden_free, MaxHeapSize);
  }
}
