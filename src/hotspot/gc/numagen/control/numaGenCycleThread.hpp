// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENCYCLETHREAD_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENCYCLETHREAD_HPP

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/old/numaGenOldSchedule.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/shared/concurrentGCThread.hpp"
#include "gc/shared/gcTimer.hpp"
#include "gc/shared/gcTrace.hpp"
#include "runtime/mutex.hpp"

class NumaGenMonitoring;
class NumaGenPauses;

// Drives the work on old data that goes on beside the program: marking, scrubbing, sorting and giving memory
// back. It asks for the pauses that a marking needs, since a program may cause none for minutes.
class NumaGenCycleThread : public ConcurrentGCThread {
  using Phase = NumaGenOldCollector::Phase;

  class Events : public OldGCTracer {
  public:
    Events() : OldGCTracer(NumaGenG1Names ? G1Old : NumaGenOld) {}
  };

  static const size_t AnyCapacity = SIZE_MAX;

  NumaGenPauses* const _pauses;
  NumaGenOldSchedule* const _schedule;
  NumaGenMonitoring* const _monitoring;
  NumaGenTeam _markers;
  ConcurrentGCTimer _timer;
  Events _events;
  size_t _capacity = AnyCapacity; // Changes in pauses, and in this thread while it keeps them out.

  PlatformMonitor _monitor;
  bool _has_news = false;
  uint _served_markings = 0;

  void sleep(jlong millis);
  bool is_in(uint marking, Phase phase) const;

  template <typename Function>
  void run_steps(uint marking, Phase phase, Function step);

  template <typename Function>
  void run_phase(const char* name, uint marking, Phase phase, Function step);

  bool try_remark(uint marking);
  void report_heap(GCWhen::Type when);
  void run_marking(uint marking);
  void serve(uint marking);
  bool try_sort();
  bool try_shrink();
  bool is_periodic_collection_due() const;
  bool try_request_pause();

  void run_service() override;
  void stop_service() override { wake(); }

public:
  NumaGenCycleThread(NumaGenPauses* pauses, NumaGenOldSchedule* schedule, NumaGenMonitoring* monitoring);

  void threads_do(ThreadClosure* closure);

  // Waits for a pause that is young if it can be. Nothing happens if there has been another since the count was read.
  void request_pause(GCCause::Cause cause, uint collections_before);

  // There is a new marking, a request for one, or a band to sort.
  void wake();

  // In a pause: no more than this should stay committed.
  void shrink_to(size_t capacity);
  void cancel_shrinking() { _capacity = AnyCapacity; }

  // Blocks a Java thread until the marking with this number is over, or a full pause has taken its place.
  void await(uint marking);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENCYCLETHREAD_HPP
