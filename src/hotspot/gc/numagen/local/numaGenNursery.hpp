// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP

#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/memory/numaGenGaps.hpp"

// Counts the requests in a row that were too large for the same piece of free memory.
// A thread that allocates nothing small would never get past it, and would take the slow path for every object.
class NumaGenMisfits {
  static const uint Tolerated = 8;

  const HeapWord* _start = nullptr;
  uint _count = 0;

public:
  // Returns whether to give the piece up.
  bool record(const HeapWord* start) {
    _count = start == _start ? _count + 1 : 1;
    _start = start;
    return _count > Tolerated;
  }
};

// Where a thread allocates private objects. Published objects stay behind when
// it is collected, so its free memory is the gaps between them.
//
// TLABs take the gaps in order, in the most crowded chunks first. An object that
// does not fit the next gap overflows into a roomier chunk instead of skipping it. If only
// such objects come, the TLAB follows them there.
class NumaGenNursery {
  JavaThread* const _owner;
  uint _node = 0;

  // Unused since the last collection, and with none, few or many published objects.
  NumaGenChunkList _clean;
  NumaGenChunkList _roomy;
  NumaGenChunkList _crowded;
  NumaGenChunkList _used; // Allocated in since the last collection.

  // Of the two open chunks. No live private object lies in a gap, so no publication can narrow it.
  NumaGenGaps _tlabs;
  NumaGenGaps _overflow;
  bool _is_between_published = false; // Of the chunk that is open for TLABs.
  bool _stub_may_refill = false;      // The current TLAB is in that chunk, and no tool has to hear of the next.
  bool _overflows_between_published = false;
  bool _has_tlab_overflowed = false;

  NumaGenMisfits _gap_misfits;
  NumaGenMisfits _tlab_misfits;

  // Words left until the next collection.
  ssize_t _allowance = 0;
  size_t _max_gaps = 0;

  void close_chunks();
  void hand_over(NumaGenChunk* chunk);
  bool try_open(NumaGenGaps* gaps, NumaGenChunk* chunk);
  bool open_chunk(NumaGenGaps* gaps, NumaGenChunkList* chunks);
  bool open_clean_chunk(NumaGenGaps* gaps, NumaGenEden::Credit credit);
  bool find_gap(size_t words, NumaGenEden::Credit credit);
  bool find_overflow_gap(size_t words);
  bool open_overflow_chunk(size_t words, NumaGenEden::Credit credit);
  HeapWord* carve(NumaGenGaps* gaps, size_t words);
  MemRegion carve_tlab(NumaGenGaps* gaps, size_t max_words = NumaGenChunkWords);

public:
  explicit NumaGenNursery(JavaThread* owner) : _owner(owner) {}

  uint node() const { return _node; }
  void set_node(uint node) { _node = node; }

  // When its turn comes, a chunk passes to the global heap if it takes more gaps than this to fill one chunk.
  void renew(size_t bytes, size_t max_gaps);
  bool has_allowance_for(size_t words) const { return _allowance >= static_cast<ssize_t>(words); }
  void charge(size_t words) { _allowance -= static_cast<ssize_t>(words); }

  // These fail if there is no chunk to be had. A TLAB also needs allowance and a gap that fits.
  MemRegion allocate_tlab(size_t min_words, size_t max_words, NumaGenEden::Credit credit);
  HeapWord* allocate(size_t words, NumaGenEden::Credit credit);
  NumaGenChunk* take_clean_chunk(NumaGenEden::Credit credit);

  // These take no further chunk, and so no lock. All need allowance.
  MemRegion allocate_tlab_in_open_chunk(size_t min_words);
  MemRegion overflow_tlab_in_open_chunk(size_t min_words);
  HeapWord* overflow_in_open_chunk(size_t words);

  // Called for an object that is about to overflow. Returns whether the TLAB should go along.
  bool should_move_tlab(const HeapWord* tlab_top) { return _has_tlab_overflowed || _tlab_misfits.record(tlab_top); }

  // Takes in a chunk that holds no live private object, or passes it on if it is on another node.
  void recycle(NumaGenChunk* chunk);

  // After a collection: recycles what was used, and keeps no more than so many chunks.
  void recycle_used(size_t max_chunks);

  // For a surrender, when all private objects are dead.
  void cover_private_words() const;

  // Gives up all chunks, making their objects public.
  void surrender();

  const NumaGenChunkList& used() const { return _used; }

  // For NumaGenRefillStub.
  static ByteSize gaps_offset() { return byte_offset_of(NumaGenNursery, _tlabs); }
  static ByteSize stub_may_refill_offset() { return byte_offset_of(NumaGenNursery, _stub_may_refill); }
  static ByteSize allowance_offset() { return byte_offset_of(NumaGenNursery, _allowance); }
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENNURSERY_HPP
