// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/policy/numaGenCodePolicy.hpp"
#include "logging/log.hpp"

bool NumaGenCodePolicy::must_unload(const State& code) {
  const bool result =
      !code.is_sifted || code.has_dead_constant || code.lacks_room || code.cold_bytes * CodePerColdCode > code.bytes;
  log_debug(gc, ergo)("Code %s: %s sifted, %s with a dead constant, cold %zuK of %zuK, %s room",
                      result ? "is unloaded" : "can stay", code.is_sifted ? "all" : "not all",
                      code.has_dead_constant ? "some" : "none", code.cold_bytes / K, code.bytes / K,
                      code.lacks_room ? "little" : "enough");
  return result;
}
