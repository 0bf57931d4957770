// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAGECOLLAPSER_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAGECOLLAPSER_HPP

#include "gc/shared/concurrentGCThread.hpp"
#include "runtime/mutex.hpp"

// Gives huge pages to the strides that have come into use, and to the side tables that describe them. Each stride gets
// one try. It takes no lock and keeps no pause out, since a collapse is harmless whatever has become of the memory.
class NumaGenPageCollapser : public ConcurrentGCThread {
  PlatformMonitor _monitor;
  double _owed_rest_seconds = 0;
  bool _are_tables_due = false;

  void rest(double seconds);
  bool collapse(void* page);
  void collapse_heap();
  void collapse_tables();

  void run_service() override;
  void stop_service() override;

public:
  NumaGenPageCollapser();

  // Whether the heap can become large enough.
  static bool is_needed();
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAGECOLLAPSER_HPP
