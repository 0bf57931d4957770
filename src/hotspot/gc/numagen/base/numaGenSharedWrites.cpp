// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenSharedWrites.hpp"
#include "utilities/ostream.hpp"

volatile uint64_t NumaGenSharedWrites::_counts[KindCount] = {};

void NumaGenSharedWrites::print_on(outputStream* st, uint64_t allocated_bytes) {
  const char* const names[KindCount] = {"Writes to the eden's use",
                                        "Writes to the local heaps' claims",
                                        "Writes to the total of allocation",
                                        "Writes to the total of watched allocation",
                                        "Writes to the performance counters",
                                        "Writes to the locks of all pools",
                                        "Waits for a lock"};
  const double gigabytes = static_cast<double>(MAX2<uint64_t>(1, allocated_bytes)) / G;
  for (int kind = 0; kind < KindCount; kind++) {
    st->print_cr("%s: %.1f for each GB", names[kind], static_cast<double>(Atomic::load(&_counts[kind])) / gigabytes);
  }
}
