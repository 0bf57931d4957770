// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENHEAPWALK_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENHEAPWALK_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "utilities/bitMap.hpp"
#include "utilities/stack.hpp"

// Visits every object that a strong or weak root reaches, at a safepoint. Young
// chunks cannot be parsed, so this is the only way to enumerate objects. It
// shares no state with any collection, which makes it a fair check on them.
class NumaGenHeapWalk : public NumaGenFieldClosure<NumaGenHeapWalk> {
  CHeapBitMap _visited;
  Stack<oop, mtGC> _pending;
  Thread* _thread = nullptr;
  oop _holder = nullptr;

  void follow(const void* slot, oop obj);

protected:
  // Where the reference being visited lies: in an object, else in a thread's roots, else in the VM's.
  oop holder() const { return _holder; }
  Thread* thread() const { return _thread; }

  // Called for each reference that is not null, before its target is touched.
  virtual void do_reference(const void* slot, oop target) {}
  virtual void do_object(oop obj) = 0;

public:
  NumaGenHeapWalk();

  void visit(oop* p);
  void visit(narrowOop* p);
  void walk();

  static void objects_do(ObjectClosure* closure);
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENHEAPWALK_HPP
