// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENTABLES_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENTABLES_HPP

#include "gc/numagen/memory/numaGenCardTable.hpp"
#include "gc/numagen/memory/numaGenObjectStarts.hpp"
#include "gc/numagen/memory/numaGenPublicMap.hpp"
#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

// The side tables. Each part is committed along with the heap memory that it describes.
class NumaGenTables : AllStatic {
  // A dense table is used at random, for all old data.
  enum class Use { Sparse, Dense };

  struct Storage {
    char* base;
    size_t entry_bytes;
    Use use;
  };

  static const uint Count = 7;

  static Storage _storage[Count];
  static uint _reserved_count;
  static const HeapWord* _heap_start;

  static NumaGenPublicMap _public_map;
  static NumaGenCardTable _cards;
  static NumaGenObjectStarts _object_starts;
  static NumaGenBitmap _marks;
  static NumaGenBitmap _claims;
  static NumaGenCardMap<HeapWord*> _destinations;
  static NumaGenCardMap<uint64_t> _remembered;

  static void* reserve(MemRegion heap, size_t entry_bytes, Use use);

public:
  static void initialize(MemRegion heap);

  // Calls function(char* start, size_t bytes) with each table's part for a run of granules.
  template <typename Function>
  static void parts_do(MemRegion range, Function function) {
    const size_t first_card = pointer_delta(range.start(), _heap_start) / NumaGenCardWords;
    for (const Storage& table : _storage) {
      function(table.base + first_card * table.entry_bytes, range.word_size() / NumaGenCardWords * table.entry_bytes);
    }
  }

  // Calls function(char* base, size_t bytes_per_chunk). The base is aligned to a huge page.
  template <typename Function>
  static void dense_tables_do(Function function) {
    for (const Storage& table : _storage) {
      if (table.use == Use::Dense) {
        function(table.base, NumaGenChunkWords / NumaGenCardWords * table.entry_bytes);
      }
    }
  }

  static NumaGenPublicMap& public_map() { return _public_map; }
  static NumaGenCardTable& cards() { return _cards; }
  static NumaGenObjectStarts& object_starts() { return _object_starts; }

  // Clear except during a collection. A local one uses the part for its own chunks, and
  // concurrent marking that for old ones.
  static NumaGenBitmap& marks() { return _marks; }

  // The same memory, as NumaGenRememberedSets lays it out. An old chunk has that once it has been scrubbed.
  static NumaGenCardMap<uint64_t>& remembered_sets() { return _remembered; }

  // Clear except while a full pause proves privacy, when the marks are in use, and for NumaGenKeptChunks.
  static NumaGenBitmap& claims() { return _claims; }

  // Meaningful only during a full collection.
  static NumaGenCardMap<HeapWord*>& destinations() { return _destinations; }

  static bool is_public(oop obj) { return _public_map.is_public(cast_from_oop<HeapWord*>(obj)); }

  // False for null, and for the decoded form of a narrow null, which compiled frames can hold.
  static bool is_object(oop obj) { return cast_from_oop<HeapWord*>(obj) >= _heap_start; }
  static bool is_private(oop obj) { return is_object(obj) && !is_public(obj); }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENTABLES_HPP
