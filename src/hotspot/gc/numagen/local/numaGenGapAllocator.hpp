// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENGAPALLOCATOR_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENGAPALLOCATOR_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

class JavaThread;

// Finds room for an array of compiled code's that is too long for NumaGenRefillStub, without
// entering the VM. Between published objects few such arrays fit the TLAB.
//
// The new object is private, as one from the TLAB would be. Null means that the
// general path is needed: to open a chunk, to collect, to throw or to tell a tool.
class NumaGenGapAllocator : AllStatic {
  static HeapWord* allocate(size_t words, JavaThread* current);

public:
  // A tool wants to hear of each TLAB, or an option changes how they are made.
  static bool must_use_general_path();

  static oop new_array(Klass* klass, int length, JavaThread* current);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENGAPALLOCATOR_HPP
