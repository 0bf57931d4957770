// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENSHADING_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENSHADING_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

class NumaGenGreyObjects;
class Thread;

// The barrier's part in a marking. A thread marks each old object that it stores in an old one, and keeps
// it in a small buffer for the markers to scan. So no object is queued twice, however often it is stored.
class NumaGenShading : AllStatic {
  static NumaGenGreyObjects* _grey;

public:
  static void initialize(NumaGenGreyObjects* grey) { _grey = grey; }

  // The thread is the current one, or stopped. It never blocks for a safepoint.
  static void shade(oop value, Thread* thread);

  // At the start of each pause, and when the thread exits.
  static void flush(Thread* thread);
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENSHADING_HPP
