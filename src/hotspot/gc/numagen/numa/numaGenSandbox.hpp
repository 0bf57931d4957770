// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENSANDBOX_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENSANDBOX_HPP

#include "memory/allStatic.hpp"

// A filter of system calls may end the process for one that it forbids, as systemd's does, instead of failing the call.
// The kernel does not say which it will do, so a child process has to try.
class NumaGenSandbox : AllStatic {
public:
  // Whether the process may make the calls that bind and move memory, and the one that sets a thread's affinity.
  static bool survives_placement();
  static bool survives_pinning();
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENSANDBOX_HPP
