// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENPAUSEWORK_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENPAUSEWORK_HPP

#include "memory/allocation.hpp"
#include "utilities/growableArray.hpp"

class WorkerThreads;

// Logs how the CPU time of a pause, which runs on the current thread, is divided. That
// shows what limits its speed-up even on a machine with too few cores to measure one.
class NumaGenPauseWork : public StackObj {
  using Times = GrowableArrayCHeap<jlong, mtGC>;

  const WorkerThreads* const _workers;
  const bool _is_on;
  Times _workers_before;
  jlong _own_before = 0;

  void read_workers(Times* times) const;

public:
  explicit NumaGenPauseWork(const WorkerThreads* workers);
  ~NumaGenPauseWork();
  NONCOPYABLE(NumaGenPauseWork);
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENPAUSEWORK_HPP
