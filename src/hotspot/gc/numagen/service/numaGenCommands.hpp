// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENCOMMANDS_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENCOMMANDS_HPP

#include "memory/allStatic.hpp"

// The diagnostic commands GC.numagen and GC.numagen_escapes.
class NumaGenCommands : AllStatic {
public:
  static void register_all();
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENCOMMANDS_HPP
