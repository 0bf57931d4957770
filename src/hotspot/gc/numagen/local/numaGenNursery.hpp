// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP

#include "gc/numagen/memory/numaGenEden.hpp"

// Where a thread allocates private objects. Published objects stay behind when
// it is collected, so its free memory is the gaps between them.
//
// Small requests take the gaps in order. One that does not fit goes to a clean
// chunk instead of skipping them.
class NumaGenNursery {
  struct Cursor {
    NumaGenChunk* chunk = nullptr;
    HeapWord* top = nullptr;
    HeapWord* end = nullptr; // Of the current gap.
    bool is_between_published = false;

    size_t free_words() const { return pointer_delta(end, top); }
  };

  JavaThread* const _owner;
  uint _node = 0;

  NumaGenChunkList _clean; // Unused, and free of published objects.
  NumaGenChunkList _holed; // Unused, but for published objects.
  NumaGenChunkList _used;  // Allocated in since the last collection.

  Cursor _gaps;
  Cursor _overflow;

  // Words of address space left in this cycle, skipped ones included: they take cache too.
  ssize_t _allowance = 0;
  size_t _max_gaps = 0;

  bool open_chunk(Cursor* cursor, NumaGenChunk* chunk, bool is_holed);
  bool next_gap(NumaGenEden::Credit credit);
  bool find_gap(size_t words, NumaGenEden::Credit credit);
  HeapWord* carve(Cursor* cursor, size_t words);

public:
  explicit NumaGenNursery(JavaThread* owner) : _owner(owner) {}

  uint node() const { return _node; }
  void set_node(uint node) { _node = node; }

  // At the end of the cycle, a chunk with more gaps than this passes to the global heap.
  void start_cycle(size_t bytes, size_t max_gaps);
  bool has_allowance_for(size_t words) const { return _allowance >= static_cast<ssize_t>(words); }
  void charge(size_t words) { _allowance -= static_cast<ssize_t>(words); }

  // These fail if there is no chunk to be had. A TLAB also needs allowance and a gap that fits.
  MemRegion allocate_tlab(size_t min_words, NumaGenEden::Credit credit);
  HeapWord* allocate(size_t words, NumaGenEden::Credit credit);
  NumaGenChunk* take_clean_chunk(NumaGenEden::Credit credit);

  // Takes in a chunk that holds no live private object, or passes it on if it is of no use.
  void recycle(NumaGenChunk* chunk);

  // After a collection: recycles what was used, and keeps no more than so many chunks.
  void recycle_used(size_t max_chunks);

  // Gives up all chunks, making their objects public.
  void surrender();

  const NumaGenChunkList& used() const { return _used; }
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP
