// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENSTRIDES_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENSTRIDES_HPP

#include "gc/numagen/memory/numaGenBacking.hpp"
#include "runtime/atomic.hpp"

// Which parts of the heap have pages, and whether those are on the right node. A large heap's granule has so many
// that a safepoint cannot wait for them. So they are placed one stride at a time, by the first to use each.
class NumaGenStrides {
  enum class State : uint8_t {
    Empty,
    Stale, // Its granule has since gone to another node.
    Busy,  // Someone is placing it.
    Ready,
    Collapsed // Ready, and it has had its try at a huge page.
  };

  NumaGenBacking* const _backing;
  const size_t _stride_chunks;
  volatile State* const _states;

  volatile State* state_of(size_t chunk) const { return &_states[chunk / _stride_chunks]; }

public:
  NumaGenStrides(NumaGenBacking* backing, size_t chunk_count, size_t stride_chunks);
  ~NumaGenStrides();
  NONCOPYABLE(NumaGenStrides);

  size_t stride_chunks() const { return _stride_chunks; }
  size_t start_of(size_t chunk) const { return chunk - chunk % _stride_chunks; }
  bool has_pages(size_t chunk) const { return Atomic::load(state_of(chunk)) != State::Empty; }
  bool is_ready(size_t chunk) const { return Atomic::load(state_of(chunk)) >= State::Ready; }

  // True once for each time that the stride is placed.
  bool try_claim_for_collapse(size_t chunk) {
    volatile State* const state = state_of(chunk);
    return Atomic::load(state) == State::Ready &&
           Atomic::cmpxchg(state, State::Ready, State::Collapsed) == State::Ready;
  }

  // Everyone who has taken a chunk calls this before using it. So no one is using a stride that is not ready.
  void make_ready(size_t chunk, uint node, bool is_filled);

  // For the stride that starts here, all of whose chunks the caller holds.
  void outdate(size_t first);
  void drop(size_t first);
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENSTRIDES_HPP
