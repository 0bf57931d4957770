// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/inspection/numaGenVerifier.hpp"
#include "gc/numagen/local/numaGenLocalVerifier.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenLocalRoots.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/javaThread.inline.hpp"
#include "utilities/resizeableResourceHash.hpp"
#include "utilities/stack.inline.hpp"

class NumaGenVerifyLocalClosure : public NumaGenFieldClosure<NumaGenVerifyLocalClosure> {
  JavaThread* const _current;
  ResizeableResourceHashtable<const HeapWord*, bool, AnyObj::C_HEAP, mtGC> _visited{1009, max_jint / 4};
  Stack<oop, mtGC> _pending;

public:
  explicit NumaGenVerifyLocalClosure(JavaThread* current) : _current(current) {}

  template <typename T>
  void visit(T* p) {
    const oop obj = RawAccess<>::oop_load(p);
    if (!NumaGenTables::is_private(obj)) {
      return;
    }
    const HeapWord* const addr = cast_from_oop<HeapWord*>(obj);
    const NumaGenChunk* const chunk = NumaGenChunks::of(obj);
    if (chunk->owner() != _current) {
      numagen_verify(chunk->owner() != nullptr && chunk->owner()->is_obj_deopt_suspend(),
                     "slot " PTR_FORMAT " refers to private object " PTR_FORMAT " outside this local heap", p2i(p),
                     p2i(addr));
      return;
    }
    numagen_verify(NumaGenChunks::kind_of(obj) == NumaGenChunkKind::Retained && addr < chunk->top(),
                   "slot " PTR_FORMAT " refers to private object " PTR_FORMAT " in freed memory", p2i(p), p2i(addr));
    numagen_verify(oopDesc::is_oop(obj) && !obj->is_forwarded() && !NumaGenTables::marks().is_set(addr),
                   "slot " PTR_FORMAT " refers to damaged object " PTR_FORMAT, p2i(p), p2i(addr));
    if (_visited.put(addr, true)) {
      _visited.maybe_grow();
      _pending.push(obj);
    }
  }

  void drain() {
    while (!_pending.is_empty()) {
      _pending.pop()->oop_iterate(this);
    }
  }
};

void NumaGenLocalVerifier::verify_after_collection(JavaThread* current) {
  NumaGenVerifyLocalClosure closure(current);
  NumaGenLocalRoots::oops_do(current, &closure);
  closure.drain();
}
