// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENLOCALROOTS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENLOCALROOTS_HPP

#include "memory/allStatic.hpp"

class JavaThread;
class OopClosure;

class NumaGenLocalRoots : AllStatic {
public:
  // Visits the roots of the current thread, or of one that is stopped, and returns
  // the number of frames. The closure must update a slot before it returns: for
  // a derived pointer, the slot holds the base only during the call.
  static size_t oops_do(JavaThread* thread, OopClosure* closure);
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENLOCALROOTS_HPP
