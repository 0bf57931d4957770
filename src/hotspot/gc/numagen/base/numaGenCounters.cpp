// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenCounters.hpp"
#include "runtime/atomic.hpp"
#include "utilities/ostream.hpp"

void NumaGenCounters::add(const NumaGenCounters& other) {
#define ADD(name) (name) += Atomic::load(&other.name);
  NUMAGEN_COUNTERS_DO(ADD)
#undef ADD
}

NumaGenCounters NumaGenCounters::since(const NumaGenCounters& earlier) const {
  NumaGenCounters result;
#define SUBTRACT(name) result.name = (name)-earlier.name;
  NUMAGEN_COUNTERS_DO(SUBTRACT)
#undef SUBTRACT
  return result;
}

void NumaGenCounters::print_on(outputStream* st) const {
  for_each([&](const char* name, uint64_t value) { st->print_cr("%s: " UINT64_FORMAT, name, value); });
}
