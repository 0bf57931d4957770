// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENKEPTCHUNKS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENKEPTCHUNKS_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "runtime/mutex.hpp"

// The chunks that the last young pause could not free, because they were pinned. They cannot be parsed,
// so the objects that were left in them have their first word set in the claims until the next pause.
class NumaGenKeptChunks : AllStatic {
  static PlatformMutex* _lock;
  static NumaGenChunkList _chunks;

public:
  static void initialize() { _lock = new PlatformMutex(); }

  static const NumaGenBitmap& objects() { return NumaGenTables::claims(); }
  static void add_object(oop obj) { NumaGenTables::claims().try_set(cast_from_oop<HeapWord*>(obj), 1); }
  static void forget_objects(MemRegion chunks) { NumaGenTables::claims().clear_cards(chunks); }
  static void add(NumaGenChunk* chunk);

  // At the start of a pause.
  static void forget();
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENKEPTCHUNKS_HPP
