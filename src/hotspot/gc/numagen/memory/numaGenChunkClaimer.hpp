// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKCLAIMER_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKCLAIMER_HPP

#include "gc/numagen/base/numaGenDeadline.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "runtime/atomic.hpp"

// Deals out the parts of the heap that have work in them, without a serial pass to find those.
// A worker takes its own node's first, and then helps the nearest ones.
class NumaGenChunkClaimer : public StackObj {
  struct Cursor : public CHeapObj<mtGC> {
    volatile size_t next = 0; // The node's work below this has been claimed.
    DEFINE_PAD_MINUS_SIZE(0, DEFAULT_PADDING_SIZE, 0);
  };

  const NumaGenChunkPools* const _pools = NumaGenChunks::pools();
  const size_t _limit = _pools->limit();
  const size_t _stripe_chunks;
  Cursor* const _cursors = new Cursor[NumaGenNuma::node_count()];

  template <typename Find>
  size_t find_on_node(uint node, size_t from, Find find) const {
    size_t index = find(from, _limit);
    while (index < _limit && _pools->home(index) != node) {
      index = find(granule_end(index), _limit);
    }
    return index;
  }

  size_t granule_end(size_t index) const { return MIN2(align_up(index + 1, _pools->granule_chunks()), _limit); }

public:
  explicit NumaGenChunkClaimer(size_t stripe_chunks) : _stripe_chunks(stripe_chunks) {}
  ~NumaGenChunkClaimer() { delete[] _cursors; }
  NONCOPYABLE(NumaGenChunkClaimer);

  // find(size_t from, size_t limit) returns the first chunk with work, or the limit.
  // function(size_t index) is called for each such chunk that this worker claims.
  template <typename Find, typename Function>
  void claim_all(uint worker_node, Find find, Function function) {
    for (uint rank = 0; rank < NumaGenNuma::node_count(); rank++) {
      const uint node = NumaGenNuma::topology().nearest(worker_node, rank);
      volatile size_t* const cursor = &_cursors[node].next;
      for (size_t from = Atomic::load(cursor); from < _limit; from = Atomic::load(cursor)) {
        const size_t first = find_on_node(node, from, find);
        const size_t end = MIN2(first + _stripe_chunks, granule_end(first));
        if (Atomic::cmpxchg(cursor, from, end) == from) {
          for (size_t index = first; index < end; index = find(index + 1, end)) {
            function(index);
          }
        }
      }
    }
  }

  // The same for the current thread, which leaves the rest to a later claimer when the deadline has passed.
  template <typename Find, typename Function>
  void claim_until(NumaGenDeadline deadline, Find find, Function function) {
    claim_all(
        NumaGenNuma::current_node(),
        [&](size_t from, size_t limit) { return deadline.allows_more() ? find(from, limit) : limit; }, function);
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKCLAIMER_HPP
