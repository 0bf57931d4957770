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
  // Afterwards no one may read a dead object's class. A caller that knows of no dead constant in any code may spare
  // it the reading of all code, which it then does only if a class has died.
  static void run(NumaGenTeam* workers, BoolObjectClosure* is_alive, GCTimer* timer, bool unloads_code = true);
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENUNLOADING_HPP
