// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENCLOSURES_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENCLOSURES_HPP

#include "memory/iterator.hpp"

// Sends both widths of reference to Derived::visit(T*), without a virtual call
// where the closure's type is known. A referent is an ordinary field to it.
template <typename Derived>
class NumaGenFieldClosure : public BasicOopIterateClosure {
public:
  void do_oop(oop* p) final { static_cast<Derived*>(this)->visit(p); }
  void do_oop(narrowOop* p) final { static_cast<Derived*>(this)->visit(p); }
  ReferenceIterationMode reference_iteration_mode() final { return DO_FIELDS; }
};

template <typename Function>
class NumaGenPredicate : public BoolObjectClosure {
  const Function _function;

public:
  explicit NumaGenPredicate(Function function) : _function(function) {}
  bool do_object_b(oop obj) final { return _function(obj); }
};

using NumaGenObjectTest = NumaGenPredicate<bool (*)(oop)>;

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENCLOSURES_HPP
