// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenCounters.hpp"
#include "runtime/atomic.hpp"
#include "utilities/ostream.hpp"

void NumaGenCounters::add(const NumaGenCounters& other) {
#define ADD(name) Atomic::add(&(name), Atomic::load(&other.name), memory_order_relaxed);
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
#define PRINT(name) st->print_cr(#name ": " UINT64_FORMAT, name);
  NUMAGEN_COUNTERS_DO(PRINT)
#undef PRINT
}
