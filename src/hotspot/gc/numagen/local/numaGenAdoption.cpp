// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenAdoption.hpp"
#include "gc/numagen/local/numaGenLocalHeap.hpp"
#include "gc/numagen/memory/numaGenLocalRoots.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/safepoint.hpp"
#include "utilities/copy.hpp"

template <typename T>
inline void NumaGenAdoption::visit(T* p) {
  const oop obj = RawAccess<>::oop_load(p);
  if (NumaGenTables::is_object(obj) && obj->is_forwarded()) {
    RawAccess<IS_NOT_NULL>::oop_store(p, obj->forwardee());
  }
}

size_t NumaGenAdoption::run(NumaGenLocalHeap* heap, const GrowableArrayView<oopDesc*>& objects) {
  assert_at_safepoint();
  size_t total = 0;
  for (oopDesc* obj : objects) {
    const size_t words = obj->size();
    HeapWord* const to = heap->allocate_retained(words);
    guarantee(to != nullptr, "they fit in the heap's first chunk");
    Copy::aligned_disjoint_words(cast_from_oop<HeapWord*>(obj), to, words);
    obj->forward_to(cast_to_oop(to));
    total += words;
  }

  NumaGenAdoption update;
  NumaGenLocalRoots::oops_do(heap->_owner, &update);
  for (oopDesc* obj : objects) {
    obj->forwardee()->oop_iterate(&update);
  }

  // An old chunk has to stay parsable, and the verifier then catches any reference that the proof has missed.
  for (oopDesc* obj : objects) {
    CollectedHeap::fill_with_object(cast_from_oop<HeapWord*>(obj), obj->forwardee()->size());
  }
  return total;
}
