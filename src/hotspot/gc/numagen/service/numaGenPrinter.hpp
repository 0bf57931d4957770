// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENPRINTER_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENPRINTER_HPP

#include "memory/allStatic.hpp"

class NumaGenMonitoring;
class outputStream;

// Describes the heap in logs, diagnostic commands and crash reports.
class NumaGenPrinter : AllStatic {
public:
  static void log_configuration(size_t page_size);
  static void log_counters();

  static void print_heap_on(outputStream* st, const NumaGenMonitoring& monitoring);
  static void print_nodes_on(outputStream* st);
  static bool print_location(outputStream* st, void* addr);
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENPRINTER_HPP
