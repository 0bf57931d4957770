// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENCYCLETHREAD_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENCYCLETHREAD_HPP

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenPhase.hpp"
#include "gc/numagen/policy/numaGenDirector.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/shared/concurrentGCThread.hpp"
#include "gc/shared/gcTimer.hpp"
#include "gc/shared/gcTrace.hpp"

class NumaGenPauses;
class NumaGenRequestBoard;

// Does the work on old data that goes on beside the program. It asks for the pauses that
// a cycle needs, since a program may cause none for minutes.
class NumaGenCycleThread : public ConcurrentGCThread {
  using Phase = NumaGenPhase;

  class Events : public OldGCTracer {
  public:
    Events() : OldGCTracer(NumaGenG1Names ? G1Old : NumaGenOld) {}
  };

  class Announcement;

  NumaGenPauses* const _pauses;
  NumaGenRequestBoard* const _board;
  NumaGenTeam _markers;
  ConcurrentGCTimer _timer;
  Events _events;
  uint _marking = 0; // The number of the one whose cycle it is running, or has run last.

  bool is_in(Phase phase) const;
  bool is_in_either(Phase one, Phase other) const;
  void request_pause(NumaGenRequest request);

  template <typename Function>
  void run_steps(Phase phase, Function step);

  template <typename Function>
  void run_phase(const char* name, Phase phase, Function step);

  void mark();
  void preclean();
  bool try_remark();
  void scrub();
  void shrink();
  void release_waiters();
  void sort();
  void take_step();
  void run_cycle();

  void run_service() override;
  void stop_service() override;

public:
  explicit NumaGenCycleThread(NumaGenPauses* pauses);

  void threads_do(ThreadClosure* closure);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENCYCLETHREAD_HPP
