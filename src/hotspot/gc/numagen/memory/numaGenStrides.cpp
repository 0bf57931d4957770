// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenStrides.hpp"
#include "memory/allocation.inline.hpp"
#include "utilities/spinYield.hpp"

NumaGenStrides::NumaGenStrides(NumaGenBacking* backing, size_t chunk_count, size_t stride_chunks)
  : _backing(backing),
    _stride_chunks(stride_chunks),
    _states(NEW_C_HEAP_ARRAY(State, chunk_count / stride_chunks, mtGC)) {
  assert(chunk_count % stride_chunks == 0, "the heap ends within a stride");
  for (size_t first = 0; first < chunk_count; first += stride_chunks) {
    *state_of(first) = State::Empty;
  }
}

NumaGenStrides::~NumaGenStrides() {
  FREE_C_HEAP_ARRAY(State, _states);
}

void NumaGenStrides::make_ready(size_t chunk, uint node, bool is_filled) {
  volatile State* const state = state_of(chunk);
  SpinYield spin;
  for (State seen = Atomic::load_acquire(state); seen < State::Ready; seen = Atomic::load_acquire(state)) {
    if (seen == State::Busy || Atomic::cmpxchg(state, seen, State::Busy) != seen) {
      spin.wait();
      continue;
    }
    // Dropping the pages moves the stride without copying.
    if (seen == State::Stale) {
      _backing->drop(start_of(chunk), _stride_chunks);
    }
    _backing->place(start_of(chunk), _stride_chunks, node, is_filled);
    Atomic::release_store(state, State::Ready);
  }
}

void NumaGenStrides::outdate(size_t first) {
  if (has_pages(first)) {
    Atomic::store(state_of(first), State::Stale);
  }
}

void NumaGenStrides::drop(size_t first) {
  _backing->drop(first, _stride_chunks);
  Atomic::store(state_of(first), State::Empty);
}
