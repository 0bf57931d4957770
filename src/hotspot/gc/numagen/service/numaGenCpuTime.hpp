// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENCPUTIME_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENCPUTIME_HPP

#include "memory/allStatic.hpp"
#include "utilities/globalDefinitions.hpp"

class WorkerThreads;

// The performance counters for the CPU time of the collector's threads. They
// take one writer at a time: a pause, or the marking thread while it keeps pauses out.
class NumaGenCpuTime : AllStatic {
  static volatile jlong _service_nanos;

  static void publish_total();

public:
  static void create_counters();

  static void record_pause(const WorkerThreads* workers);

  // From the marking thread, whose own time counts too.
  static void record_marking(const WorkerThreads* markers);

  // From any other background thread. Each reads its own clock, since it may end before the last pause.
  static void record_service();
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENCPUTIME_HPP
