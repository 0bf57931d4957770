// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENUNLOADING_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENUNLOADING_HPP

#include "memory/allStatic.hpp"

class BoolObjectClosure;
class GCTimer;
class NumaGenTeam;

// Unloads classes and compiled code, in a pause that has marked all that is alive and cleared the weak roots.
class NumaGenUnloading : AllStatic {
public:
  // Afterwards no one may read a dead object's class.
  static void run(NumaGenTeam* workers, BoolObjectClosure* is_alive, GCTimer* timer);
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENUNLOADING_HPP
