// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP

#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenGaps.hpp"

// Where a thread allocates private objects. Published objects stay behind when
// it is collected, so its free memory is the gaps between them.
//
// TLABs take the gaps in order, in the most crowded chunks first. An object that
// does not fit the next gap overflows into a roomier chunk instead of skipping it.
class NumaGenNursery {
  // Nothing ahead of a cursor is a live private object, so no publication can narrow a gap there.
  struct Cursor {
    NumaGenGaps gaps;
    MemRegion gap; // What is left of the current one.
    HeapWord* limit = nullptr;
    bool is_between_published = false;

    bool fits(size_t words) const { return gap.word_size() >= words; }
    bool can_advance() const { return gap.end() < limit; }
    void advance();
    bool advance_to_fit(size_t words);
  };

  JavaThread* const _owner;
  uint _node = 0;

  // Unused in this cycle, and with none, few or many published objects.
  NumaGenChunkList _clean;
  NumaGenChunkList _roomy;
  NumaGenChunkList _crowded;
  NumaGenChunkList _used; // Allocated in since the last collection.

  Cursor _tlabs;
  Cursor _overflow;
  uint _misfits = 0; // Requests that were too large for the next TLAB's gap.

  // Words of address space left in this cycle, skipped ones included: they take cache too.
  ssize_t _allowance = 0;
  size_t _max_gaps = 0;

  bool open_chunk(Cursor* cursor, NumaGenChunk* chunk);
  bool find_gap_in_open_chunk(size_t words);
  bool find_gap(size_t words, NumaGenEden::Credit credit);
  MemRegion carve_tlab(size_t min_words);
  HeapWord* carve(Cursor* cursor, size_t words);

public:
  explicit NumaGenNursery(JavaThread* owner) : _owner(owner) {}

  uint node() const { return _node; }
  void set_node(uint node) { _node = node; }

  // At the end of the cycle, a chunk passes to the global heap if it takes more gaps than this to fill one chunk.
  void start_cycle(size_t bytes, size_t max_gaps);
  bool has_allowance_for(size_t words) const { return _allowance >= static_cast<ssize_t>(words); }
  void charge(size_t words) { _allowance -= static_cast<ssize_t>(words); }

  // These fail if there is no chunk to be had. A TLAB also needs allowance and a gap that fits.
  MemRegion allocate_tlab(size_t min_words, NumaGenEden::Credit credit);
  HeapWord* allocate(size_t words, NumaGenEden::Credit credit);
  NumaGenChunk* take_clean_chunk(NumaGenEden::Credit credit);

  // These take no further chunk, and so no lock. Both need allowance.
  MemRegion allocate_tlab_in_open_chunk(size_t min_words);
  HeapWord* overflow_in_open_chunk(size_t words);

  // Takes in a chunk that holds no live private object, or passes it on if it is of no use.
  void recycle(NumaGenChunk* chunk);

  // After a collection: recycles what was used, and keeps no more than so many chunks.
  void recycle_used(size_t max_chunks);

  // Gives up all chunks, making their objects public.
  void surrender();

  const NumaGenChunkList& used() const { return _used; }
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP
