// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKS_HPP

#include "gc/numagen/memory/numaGenChunk.hpp"
#include "gc/numagen/memory/numaGenPagedPools.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"
#include "runtime/atomic.hpp"

class ReservedSpace;

// The table of all chunks. Every change of a chunk's kind goes through it, so
// that the side tables follow: chunks of the global heap are wholly public, a
// chunk enters a local heap wholly private, and only old chunks have clean cards.
class NumaGenChunks : AllStatic {
  friend class VMStructs;

  static HeapWord* _heap_start;
  static size_t _count;
  static NumaGenChunk* _chunks;
  static NumaGenChunkKind* _kinds; // Apart from the descriptors, to stay in cache during a pause.
  static NumaGenPagedPools* _pools;
  static bool _may_stray; // From its home, and be found: the kernel balances, or a node runs out of large pages.
  static size_t _page_bytes;
  static bool _has_explicit_pages; // Such large pages come with the reservation.

  static void set_visibility(size_t first, size_t count, bool is_public);
  static NumaGenChunk* set_up(size_t first, size_t large_words, NumaGenChunkKind kind, JavaThread* owner);

public:
  static bool initialize(const ReservedSpace& heap, size_t initial_bytes);

  static NumaGenPagedPools* pools() { return _pools; }
  static size_t count() { return _count; }
  static size_t used() { return _pools->used_chunks(); } // At a safepoint.
  static size_t page_bytes() { return _page_bytes; }

  // About how many bytes the node could be given that really lie on it. Its pool has to keep some for the eden.
  static size_t room_on(uint node, size_t eden_bytes);

  static size_t index_of(const void* addr) { return (uintptr_t(addr) - uintptr_t(_heap_start)) >> NumaGenChunkShift; }
  static HeapWord* bottom_of(size_t index) { return _heap_start + index * NumaGenChunkWords; }
  static NumaGenChunk* at(size_t index) { return &_chunks[index]; }
  static NumaGenChunk* of(oop obj) { return at(index_of(cast_from_oop<HeapWord*>(obj))); }

  static const void* biased_kinds() { return _kinds - (uintptr_t(_heap_start) >> NumaGenChunkShift); }
  static NumaGenChunkKind kind_at(size_t index) { return _kinds[index]; }
  static NumaGenChunkKind kind_of(const NumaGenChunk* chunk) { return kind_at(chunk - _chunks); }
  static NumaGenChunkKind kind_of(oop obj) { return kind_at(index_of(cast_from_oop<HeapWord*>(obj))); }
  static bool is_old(oop obj) { return kind_of(obj) == NumaGenChunkKind::Old; }

  // The object that covers the first word of a card in old data.
  static HeapWord* first_object_on(HeapWord* card) {
    const size_t index = index_of(card);
    const NumaGenChunk* const chunk = at(index);
    if (kind_at(index) == NumaGenChunkKind::LargeTail) {
      return chunk->entrant();
    }
    HeapWord* const start = chunk->is_large() ? chunk->bottom() : NumaGenTables::object_starts().object_covering(card);
    return start < chunk->bottom() ? chunk->entrant() : start;
  }

  // The first chunk of this kind in [from, limit), or limit. It reads far faster than for_each().
  static size_t next_of_kind(NumaGenChunkKind kind, size_t from, size_t limit) {
    return numagen_find_chunk(_kinds, kind, from, limit);
  }

  // Calls function(size_t index) for each chunk of this kind. It reads no descriptor.
  template <typename Function>
  static void indices_do(NumaGenChunkKind kind, Function function) {
    const size_t limit = _pools->limit();
    for (size_t index = next_of_kind(kind, 0, limit); index < limit; index = next_of_kind(kind, index + 1, limit)) {
      function(index);
    }
  }

  // An empty chunk, or null if the heap is full. Local kinds have an owner.
  static NumaGenChunk* take(uint node, NumaGenChunkKind kind, JavaThread* owner = nullptr) {
    return take_large(node, 0, kind, owner);
  }

  // Chunks that are filled by one object of this size, or null.
  static NumaGenChunk* take_large(uint node, size_t words, NumaGenChunkKind kind, JavaThread* owner);

  // Makes chunks old that the caller has already, whatever they were. Zero words means one empty chunk.
  static NumaGenChunk* make_old(size_t first, size_t large_words) {
    return set_up(first, large_words, NumaGenChunkKind::Old, nullptr);
  }

  // An old object lies in several chunks that are not its own.
  static void record_crossing(MemRegion object);

  // The object that enters an old chunk has died. Only its part from this address on, if any, stays an object.
  static void untie(size_t index, HeapWord* kept);

  // Hands an old chunk or large object to the young collection that is about to begin.
  static void condemn_old(size_t index);

  // All objects that an old chunk has been given are complete, so their cards can be scanned.
  static void open_to_scans(NumaGenChunk* chunk);

  // The chunk's objects have left for another node, and it is about to be released.
  static void renew(const NumaGenChunk* chunk);

  static void release(NumaGenChunk* chunk);

  // Adjacent chunks of any kind, at once. Unless they are known to be young, their cards are reset.
  static void release(size_t first, size_t count, bool may_be_old);

  // Changes between two local kinds, or between Young and Survivor.
  static void relabel(NumaGenChunk* chunk, NumaGenChunkKind kind);

  // Moves a chunk from its local heap to the global one, publishing whatever it holds.
  static void hand_over(NumaGenChunk* chunk);

  // Keeps a young large object in place, as Survivor or Old. True for exactly one caller.
  static bool try_retain(NumaGenChunk* chunk, NumaGenChunkKind kind);

  // The side tables of these free chunks may be about to become zero.
  static void forget_visibility(size_t first, size_t count);

  // Makes all chunks below this one usable before any thread has asked for them, on the nodes where threads can run.
  static void settle_below(size_t index);

  // Asks the kernel where granules that may have strayed are, and corrects the homes. At a safepoint only.
  static void learn_homes();
  static bool learns_homes() { return _may_stray; }

  // Calls function(NumaGenChunk*) for each chunk in use, which it may release.
  template <typename Function>
  static void for_each(Function function) {
    for (size_t index = 0; index < _pools->limit(); index++) {
      if (kind_at(index) > NumaGenChunkKind::LargeTail) {
        function(at(index));
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKS_HPP
