// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENGAPALLOCATOR_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENGAPALLOCATOR_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

class JavaThread;

// Takes compiled code from one gap to the next without entering the VM. Between
// published objects a TLAB lasts for a kilobyte or two, which is too short to pay
// for HotSpot's general slow path.
//
// The new object is private, as one from the TLAB would be. Null means that the
// general path is needed: to open a chunk, to collect, to throw or to tell a tool.
class NumaGenGapAllocator : AllStatic {
  static HeapWord* allocate(size_t words, JavaThread* current);

public:
  static oop new_instance(Klass* klass, JavaThread* current);
  static oop new_array(Klass* klass, int length, JavaThread* current);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENGAPALLOCATOR_HPP
