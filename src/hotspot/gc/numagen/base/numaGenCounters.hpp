// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENCOUNTERS_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENCOUNTERS_HPP

#include "utilities/globalDefinitions.hpp"

class outputStream;

// clang-format off
#define NUMAGEN_COUNTERS_DO(f)                                                        \
  f(shared_allocated_bytes) /* Born public. */                                        \
  f(local_allocated_bytes)  /* Born private. Each such byte ends in one of four ways: */ \
  f(died_locally_bytes)                                                               \
  f(published_bytes)                                                                  \
  f(promoted_bytes)                                                                   \
  f(surrendered_bytes)                                                                \
  f(publications)                                                                     \
  f(published_objects)                                                                \
  f(minor_collections)                                                                \
  f(major_collections)                                                                \
  f(local_collection_nanos)                                                           \
  f(traced_objects)                                                                   \
  f(traced_frames)                                                                    \
  f(copied_bytes)                                                                     \
  f(local_tlabs)                                                                      \
  f(gap_tlabs)              /* Served from a chunk that holds published objects. */   \
  f(handed_over_bytes)      /* In chunks with too few gaps to be kept. */             \
  f(opt_ins)                                                                          \
  f(opt_outs)                                                                         \
  f(regained_bytes)         /* Made private by a pause, and so born private again. */
// clang-format on

// What one thread has allocated, and what became of it. Only the owner writes
// them, or another thread while the owner is stopped.
struct NumaGenCounters {
#define NUMAGEN_DECLARE_COUNTER(name) uint64_t name = 0;
  NUMAGEN_COUNTERS_DO(NUMAGEN_DECLARE_COUNTER)
#undef NUMAGEN_DECLARE_COUNTER

  // Safe against concurrent updates of other.
  void add(const NumaGenCounters& other);
  NumaGenCounters since(const NumaGenCounters& earlier) const;

  uint64_t allocated_bytes() const {
    return shared_allocated_bytes + local_allocated_bytes;
  }
  uint64_t escaped_bytes() const {
    return published_bytes + promoted_bytes + surrendered_bytes;
  }
  uint64_t collections() const {
    return minor_collections + major_collections;
  }

  // Calls function(const char* name, uint64_t value) for each counter.
  template <typename Function>
  void for_each(Function function) const {
#define NUMAGEN_VISIT_COUNTER(name) function(#name, name);
    NUMAGEN_COUNTERS_DO(NUMAGEN_VISIT_COUNTER)
#undef NUMAGEN_VISIT_COUNTER
  }

  void print_on(outputStream* st) const;
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENCOUNTERS_HPP
