// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenHoles.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "utilities/count_trailing_zeros.hpp"

void NumaGenHoles::cover_private_words(const NumaGenChunk* chunk) {
  assert(chunk->owner() != nullptr && !chunk->is_large(), "not such a chunk");
  HeapWord* start = nullptr;
  for (HeapWord* card = chunk->bottom(); card < chunk->end(); card += NumaGenCardWords) {
    // An edge is a word that differs from the one before it.
    const uint64_t is_private = ~NumaGenTables::public_map().public_words_of_card(card);
    for (uint64_t edges = is_private ^ (is_private << 1 | (start != nullptr ? 1 : 0)); edges != 0; edges &= edges - 1) {
      HeapWord* const edge = card + count_trailing_zeros(edges);
      if (start != nullptr) {
        make(start, edge);
      }
      start = start == nullptr ? edge : nullptr;
    }
  }
  if (start != nullptr) {
    make(start, chunk->end());
  }
}
