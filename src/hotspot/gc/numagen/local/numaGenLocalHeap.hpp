// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALHEAP_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALHEAP_HPP

#include "gc/numagen/local/numaGenNursery.hpp"

// One thread's private objects: a nursery, the retained data that minor collections
// have copied out of it, and large objects, which never move.
class NumaGenLocalHeap {
  friend class NumaGenAdoption;
  friend class NumaGenLocalCollection;

  JavaThread* const _owner;
  NumaGenNursery _nursery;

  NumaGenChunkList _retained;
  NumaGenChunkList _large;

  // Large objects that the last collection found dead. Reusing one takes no lock, and finds it in cache.
  NumaGenChunkList _spare_large;

  // The young, public chunk that major collections and frozen frames are filling.
  NumaGenChunk* _promotion_chunk = nullptr;

  NumaGenChunk* take_large(size_t words, NumaGenEden::Credit credit);
  void release_spare_large() { _spare_large.drain(NumaGenEden::release); }

  // Null only when the whole heap is full.
  HeapWord* allocate_retained(size_t words);

public:
  explicit NumaGenLocalHeap(JavaThread* owner) : _owner(owner), _nursery(owner) {}

  NumaGenNursery& nursery() { return _nursery; }
  static ByteSize nursery_offset() { return byte_offset_of(NumaGenLocalHeap, _nursery); }

  // These return null if there is no chunk to be had.
  HeapWord* allocate(size_t words, NumaGenEden::Credit credit);
  HeapWord* allocate_public(size_t words, NumaGenEden::Credit credit);

  // What collections have kept, dead or alive. A large object counts once it has
  // survived twice, since the one in use during a collection is often dead by the next.
  size_t retained_bytes() const;

  // New chunks come from this node. The others leave as collections empty them.
  void move_to(uint node);

  // Publishes the live objects and covers the dead ones. A surrender needs that unless a pause is about to copy them.
  void make_parsable();

  // Makes every object public, and gives all chunks to the global heap. It needs
  // no copying and no free chunk, so it is the way out of every difficulty.
  void surrender();
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALHEAP_HPP
