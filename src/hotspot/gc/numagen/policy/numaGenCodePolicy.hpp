// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENCODEPOLICY_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENCODEPOLICY_HPP

#include "memory/allStatic.hpp"
#include "utilities/globalDefinitions.hpp"

// Decides whether a remark unloads compiled code, for which it has to read all of it. It sees only numbers.
class NumaGenCodePolicy : AllStatic {
  // Cold code waits until it is this part of the whole.
  static const size_t CodePerColdCode = 8;

public:
  struct State {
    bool is_sifted; // Otherwise nothing is known about the constants.
    bool has_dead_constant;
    bool lacks_room;
    size_t cold_bytes;
    size_t bytes;
  };

  static bool must_unload(const State& code);
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENCODEPOLICY_HPP
