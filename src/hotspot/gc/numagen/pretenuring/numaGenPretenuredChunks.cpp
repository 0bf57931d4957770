// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/pretenuring/numaGenPretenuredChunks.hpp"
#include "memory/padded.inline.hpp"
#include "runtime/orderAccess.hpp"

PaddedEnd<NumaGenPretenuredChunks::Node>* NumaGenPretenuredChunks::_nodes = nullptr;
NumaGenNodeCounter* NumaGenPretenuredChunks::_taken = nullptr;
NumaGenNodeCounter* NumaGenPretenuredChunks::_taken_chunks = nullptr;
size_t NumaGenPretenuredChunks::_allowance = 0;
size_t NumaGenPretenuredChunks::_chunk_allowance = 0;

void NumaGenPretenuredChunks::initialize() {
  _nodes = PaddedArray<Node, mtGC>::create_unfreeable(NumaGenNuma::node_count());
  _taken = new NumaGenNodeCounter(NumaGenNuma::node_count(), NumaGenSharedWrites::EdenUse);
  _taken_chunks = new NumaGenNodeCounter(NumaGenNuma::node_count(), NumaGenSharedWrites::EdenUse);
}

void NumaGenPretenuredChunks::start_eden(size_t allowance, size_t chunk_allowance) {
  const size_t least = NumaGenNuma::node_count() * NumaGenChunkBytes;
  _allowance = MAX2(least, allowance);
  _chunk_allowance = chunk_allowance < least ? 0 : chunk_allowance;
  _taken->reset();
  _taken_chunks->reset();
}

void NumaGenPretenuredChunks::Node::settle_current() {
  if (current.get() != nullptr) {
    census.count_old(current.get());
    NumaGenChunks::open_to_scans(current.get());
  }
}

bool NumaGenPretenuredChunks::try_charge(uint node, size_t bytes) {
  NumaGenEdenBudget& budget = NumaGenEden::budget();
  if (_taken->try_add(node, bytes, _allowance) && budget.try_spend(node, bytes, NumaGenEden::Credit::Budget)) {
    return true;
  }
  budget.end();
  return false;
}

MemRegion NumaGenPretenuredChunks::allocate(uint node, size_t desired_words) {
  if (_chunk_allowance == 0) {
    return MemRegion();
  }
  const size_t words = MAX2(MinWords, align_up(desired_words, NumaGenCardWords));
  const MemRegion result = _nodes[node].current.carve(MinWords, words, [&]() -> NumaGenChunk* {
    // Threads may still be filling their parts, but only pauses scan the cards.
    _nodes[node].settle_current();
    return _taken_chunks->try_add(node, NumaGenChunkBytes, _chunk_allowance) &&
                   _taken->try_add(node, NumaGenChunkBytes, _allowance)
               ? NumaGenEden::take(node, 0, NumaGenChunkKind::Old, nullptr, NumaGenEden::Credit::Budget)
               : nullptr;
  });
  if (result.is_empty()) {
    NumaGenEden::budget().end();
  } else if (NumaGenCycle::marks_tenured()) {
    NumaGenTables::marks().set_cards(result);
    NumaGenOldMarks::add_live(NumaGenChunks::index_of(result.start()), result.word_size());
  }

  // Whoever finds an object there must see its chunk's kind, and its mark.
  OrderAccess::storestore();
  return result;
}

void NumaGenPretenuredChunks::settle() {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _nodes[node].settle_current();
  }
}

size_t NumaGenPretenuredChunks::move_to(NumaGenCensus* census) {
  const size_t old_before = census->old;
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    census->add(_nodes[node].census);
    _nodes[node].census = {};
  }
  return census->old - old_before;
}

void NumaGenPretenuredChunks::forget() {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _nodes[node].current.forget();
  }
}
