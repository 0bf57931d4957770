// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_REMSET_NUMAGENOLDSTORES_HPP
#define SHARE_GC_NUMAGEN_REMSET_NUMAGENOLDSTORES_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

// Decides which stores into old objects the next pause has to see, and dirties their cards.
// Generated code does the same for single stores, except that it shades a value itself.
class NumaGenOldStores : AllStatic {
  static size_t _max_copied_bytes;

public:
  // Whether a store of this value has to be recorded. The answer lasts until the next pause, or turns false.
  static bool needs_card(oop value);

  // The value is an object. Neither call may be separated from its store by a safepoint.
  static void before_store(const void* field, oop value);
  static void after_copy(const void* elements, size_t length);

  // In a pause: how many bytes of cards each thread's array copies may leave for the next to read.
  static void set_max_copied_bytes(size_t bytes) { _max_copied_bytes = bytes; }
};

#endif // SHARE_GC_NUMAGEN_REMSET_NUMAGENOLDSTORES_HPP
