// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_INSPECTION_NUMAGENREACHABLEOBJECTS_HPP
#define SHARE_GC_NUMAGEN_INSPECTION_NUMAGENREACHABLEOBJECTS_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "utilities/bitMap.hpp"
#include "utilities/stack.hpp"

// Visits every object that a strong or weak root reaches, at a safepoint. It shares
// no state with any collection, which makes it a fair check on them.
class NumaGenReachableObjects : public NumaGenFieldClosure<NumaGenReachableObjects> {
  CHeapBitMap _visited;
  Stack<oop, mtGC> _pending;
  Thread* _thread = nullptr;
  oop _holder = nullptr;

  void follow(const void* slot, oop obj);
  void drain();

protected:
  // Where the reference being visited lies: in an object, else in a thread's roots, else in the VM's.
  oop holder() const { return _holder; }
  Thread* thread() const { return _thread; }

  // Called for each reference that is not null, before its target is touched. walk_from() has no slot.
  virtual void do_reference(const void* slot, oop target) {}
  virtual void do_object(oop obj) = 0;

public:
  NumaGenReachableObjects();

  void visit(oop* p);
  void visit(narrowOop* p);
  void walk();

  // Goes on from an object that may be dead.
  void walk_from(oop obj);
};

#endif // SHARE_GC_NUMAGEN_INSPECTION_NUMAGENREACHABLEOBJECTS_HPP
