// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcPolicyCounters.hpp"
#include "gc/shared/generationCounters.hpp"
#include "gc/shared/hSpaceCounters.hpp"

static const size_t EdenStepBytes = 1 * M;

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
  const size_t bytes = align_up(NumaGenEden::budget().estimate_used(), EdenStepBytes);
  if (bytes != Atomic::load(&_eden_bytes)) {
    Atomic::store(&_eden_bytes, bytes);
    NumaGenSharedWrites::count(NumaGenSharedWrites::PerfCounters);
    update_counters();
  }
}

// Nothing bounds the large objects that stay young, so a leak of them has to show in the old space.
void NumaGenMonitoring::record(const NumaGenCensus& census) {
  _eden_bytes = 0;
  _survivor_bytes = census.survivors;
  _old_bytes = census.old + census.young_large;
}

size_t NumaGenMonitoring::used(Space space) const {
  switch (space) {
    case Eden: return NumaGenSharedChunks::eden_bytes();
    case Survivor: return _survivor_bytes;
    default: return _old_bytes;
  }
}

// Free chunks belong to no space. The eden is credited with those in its budget, and the old space with the rest.
MemoryUsage NumaGenMonitoring::usage(Space space) const {
  const size_t eden = used(Eden);
  const size_t committed = NumaGenChunks::pools()->committed_chunks() * NumaGenChunkBytes;
  const size_t free = committed - MIN2(committed, eden + _survivor_bytes + _old_bytes);
  const size_t eden_free = MIN2(free, NumaGenEden::budget().limit() - MIN2(NumaGenEden::budget().limit(), eden));
  switch (space) {
    case Eden: return MemoryUsage(0, eden, eden + eden_free, MemoryUsage::undefined_size());
    case Survivor: return MemoryUsage(0, _survivor_bytes, _survivor_bytes, MemoryUsage::undefined_size());
    default: return MemoryUsage(0, _old_bytes, _old_bytes + free - eden_free, MaxHeapSize);
  }
}
