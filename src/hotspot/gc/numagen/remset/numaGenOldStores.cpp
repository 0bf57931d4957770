// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/remset/numaGenOldStores.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "oops/access.inline.hpp"
#include "oops/compressedOops.inline.hpp"

size_t NumaGenOldStores::_max_copied_bytes = 0;

bool NumaGenOldStores::needs_card(oop value) {
  return !NumaGenChunks::is_old(value) || NumaGenRememberedSets::is_in_group(value) ||
         (NumaGenCycle::is_marking() && !NumaGenOldMarks::is_marked(value));
}

void NumaGenOldStores::before_store(const void* field, oop value) {
  if (!NumaGenTables::cards().is_dirty(field) && needs_card(value)) {
    NumaGenTables::cards().dirty(field);
  }
}

template <typename T>
static bool any_needs_card(T* from, const T* end) {
  for (T* p = from; p < end; p++) {
    const oop value = RawAccess<MO_RELAXED>::oop_load(p);
    if (value != nullptr && NumaGenOldStores::needs_card(value)) {
      return true;
    }
  }
  return false;
}

// Reading the values takes as long here as in the pause, which does it only once for any number of copies. So
// the thread reads them only when it has left enough to the pause. That has to follow the copy, since others
// may be changing the source.
template <typename T>
static void dirty_cards(T* from, T* end, size_t max_copied_bytes) {
  NumaGenCardTable& cards = NumaGenTables::cards();
  size_t& copied_bytes = NumaGenThreadData::of(Thread::current())->old_stores().copied_bytes;
  for (T* next = nullptr; from < end; from = next) {
    next = MIN2(end, align_up(from + 1, NumaGenCardBytes));
    if (!cards.is_dirty(from) && (copied_bytes < max_copied_bytes || any_needs_card(from, next))) {
      cards.dirty(from);
      copied_bytes += NumaGenCardBytes;
    }
  }
}

void NumaGenOldStores::after_copy(const void* elements, size_t length) {
  if (UseCompressedOops) {
    narrowOop* const first = static_cast<narrowOop*>(const_cast<void*>(elements));
    dirty_cards(first, first + length, _max_copied_bytes);
  } else {
    oop* const first = static_cast<oop*>(const_cast<void*>(elements));
    dirty_cards(first, first + length, _max_copied_bytes);
  }
}
