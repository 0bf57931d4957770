// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENPRIVATETRACE_INLINE_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENPRIVATETRACE_INLINE_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenLocalRoots.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/oop.inline.hpp"
#include "utilities/stack.inline.hpp"

// Finds the live private objects of the current thread, or of one that is stopped, and moves none.
template <typename Function>
class NumaGenPrivateTrace : public NumaGenFieldClosure<NumaGenPrivateTrace<Function>> {
  JavaThread* const _owner;
  const Function _try_visit;
  Stack<oop, mtGC> _pending;

public:
  NumaGenPrivateTrace(JavaThread* owner, Function try_visit) : _owner(owner), _try_visit(try_visit) {}

  // An agent can hold handles to private objects of a thread that it has suspended.
  template <typename T>
  void visit(T* p) {
    const oop obj = RawAccess<>::oop_load(p);
    if (NumaGenTables::is_private(obj) && NumaGenChunks::of(obj)->owner() == _owner && _try_visit(obj)) {
      _pending.push(obj);
    }
  }

  void run() {
    NumaGenLocalRoots::oops_do(_owner, this);
    while (!_pending.is_empty()) {
      _pending.pop()->oop_iterate(this);
    }
  }
};

// Calls try_visit(oop) for each reference to such an object. It returns false if it has seen the object before.
template <typename Function>
inline void numagen_trace_private(JavaThread* owner, Function try_visit) {
  NumaGenPrivateTrace<Function>(owner, try_visit).run();
}

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENPRIVATETRACE_INLINE_HPP
