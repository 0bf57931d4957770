// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_YOUNG_NUMAGENOLDBUFFER_HPP
#define SHARE_GC_NUMAGEN_YOUNG_NUMAGENOLDBUFFER_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allocation.hpp"

struct NumaGenCensus;

// Where one worker tenures objects on one node. They lie end to end, also across the ends of adjacent
// chunks, as a full pause would leave them. The last chunk is carried from pause to pause.
class NumaGenOldBuffer : public CHeapObj<mtGC> {
  uint _node = 0; // Its chunks may have been borrowed from another.
  bool _holds_evacuated = false;
  NumaGenChunk* _chunk = nullptr;
  NumaGenChunkList _filled; // In this pause.
  size_t _spares = 0;       // Chunks right after the current one, which are out of the pool but not yet set up.
  size_t _run_chunks = 0;   // Tied together, up to the current one.

  size_t index() const;
  void open(size_t index);
  void release_spares();
  bool try_get_spares(size_t count);
  void cross(MemRegion object);

public:
  // The next object goes here.
  HeapWord* top() const { return _chunk->top(); }

  bool has_room(size_t words) const { return _chunk != nullptr && _chunk->free_words() >= words; }

  // False if the heap has no room. Nothing is allocated yet, since another worker may be first to copy the object.
  bool make_room(uint node, size_t words, bool holds_evacuated);

  void allocate(size_t words) {
    NumaGenTables::object_starts().record(top(), words);
    if (_chunk->allocate(words) == nullptr) {
      cross(MemRegion(top(), words));
    }
  }

  // When all copies are complete.
  void finish(NumaGenCensus* census);

  // The same for one chunk that has been tenured into, or for a large object that has become old where it lies.
  static void settle(NumaGenChunk* chunk, NumaGenCensus* census);

  // A full pause or a finished marking has taken the last chunk over.
  void forget() { _chunk = nullptr; }
};

#endif // SHARE_GC_NUMAGEN_YOUNG_NUMAGENOLDBUFFER_HPP
