// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/control/numaGenCycleThread.hpp"
#include "gc/numagen/control/numaGenPauses.hpp"
#include "gc/numagen/control/numaGenPretoucher.hpp"
#include "gc/numagen/control/numaGenSettings.hpp"
#include "gc/numagen/control/numaGenVMOperations.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/numagen/service/numaGenNames.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/concurrentGCBreakpoints.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcHeapSummary.hpp"
#include "gc/shared/gcId.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"
#include "memory/universe.hpp"
#include "runtime/vmThread.hpp"

// A step ends at once for a safepoint. This is how long the VM's exit may have to wait.
static const jlong StepNanos = jlong(50) * NANOSECS_PER_MILLISEC;

// Under stress a pause follows each step, and the steps grow from this.
static const jlong StressedStepNanos = NANOSECS_PER_MILLISEC;

// Under stress the program then runs for as long as the pause took, within these limits.
static const jlong MinStressedRestMillis = 2;
static const jlong MaxStressedRestMillis = MILLIUNITS - 1;

NumaGenCycleThread::NumaGenCycleThread(NumaGenPauses* pauses)
  : _pauses(pauses), _board(pauses->parts().board), _markers("NumaGen Marker", MAX2(1U, ConcGCThreads)) {
  set_name("NumaGen Marking");
  create_and_start();
}

void NumaGenCycleThread::threads_do(ThreadClosure* closure) {
  closure->do_thread(this);
  _markers.threads_do(closure);
}

// A pause may have finished or abandoned the marking, and even started the next.
bool NumaGenCycleThread::is_in(Phase phase) const {
  return !should_terminate() && NumaGenCycle::markings() == _marking && NumaGenCycle::is_in(phase);
}

bool NumaGenCycleThread::is_in_either(Phase one, Phase other) const {
  SuspendibleThreadSetJoiner waits_for_pause;
  return is_in(one) || is_in(other);
}

// The caller has kept pauses out since it found the need. Another pause that comes first takes the place of this one.
void NumaGenCycleThread::request_pause(NumaGenRequest request) {
  VM_NumaGenCollect op(_pauses, request, _board->label_of(request), Universe::heap()->total_collections(),
                       Universe::heap()->total_full_collections());
  SuspendibleThreadSetLeaver lets_pauses_in;
  if (request != NumaGenRequest::ExplicitFull) {
    _pauses->parts().pretoucher->prepare_early_pause();
  }
  const jlong start = os::javaTimeNanos();
  VMThread::execute(&op);
  if (NumaGenStressMarking) {
    os::naked_short_sleep(
        clamp((os::javaTimeNanos() - start) / NANOSECS_PER_MILLISEC, MinStressedRestMillis, MaxStressedRestMillis));
  }
}

// The function takes a NumaGenDeadline, and returns whether it has run out of work.
template <typename Function>
void NumaGenCycleThread::run_steps(Phase phase, Function step) {
  for (jlong nanos = NumaGenStressMarking ? StressedStepNanos : StepNanos;; nanos = MIN2(2 * nanos, StepNanos)) {
    SuspendibleThreadSetJoiner keeps_pauses_out;
    const bool is_over = !is_in(phase) || step(NumaGenDeadline::yielding(os::javaTimeNanos() + nanos));
    NumaGenCpuTime::record_marking(&_markers);
    if (is_over) {
      break;
    }
    if (NumaGenStressMarking && nanos < StepNanos) {
      request_pause(NumaGenRequest::Stress);
    }
  }
}

template <typename Function>
void NumaGenCycleThread::run_phase(const char* name, Phase phase, Function step) {
  GCTraceConcTime(Info, gc, marking) time(name);
  _timer.register_gc_concurrent_start(name);
  run_steps(phase, step);
  _timer.register_gc_concurrent_end();
}

// Tells JFR of a marking, from its first step to the end of its scrubbing.
class NumaGenCycleThread::Announcement : public StackObj {
  NumaGenCycleThread* const _thread;

  void report_heap(GCWhen::Type when) const {
    SuspendibleThreadSetJoiner keeps_pauses_out;
    _thread->_events.report_gc_heap_summary(when, Universe::heap()->create_heap_summary());
  }

public:
  explicit Announcement(NumaGenCycleThread* thread) : _thread(thread) {
    const GCCause::Cause label = _thread->_board->label_of(NumaGenRequest::Remark);
    _thread->_timer.register_gc_start();
    _thread->_events.report_gc_start(NumaGenNames::cause(label, false /* is_full */), _thread->_timer.gc_start());
    report_heap(GCWhen::BeforeGC);
  }

  ~Announcement() {
    report_heap(GCWhen::AfterGC);
    _thread->_timer.register_gc_end();
    _thread->_events.report_gc_end(_thread->_timer.gc_end(), _thread->_timer.time_partitions());
  }

  NONCOPYABLE(Announcement);
};

void NumaGenCycleThread::mark() {
  run_phase("Concurrent Mark", Phase::Marking,
            [&](const NumaGenDeadline& deadline) { return _pauses->old().mark(&_markers, deadline); });
}

// It ends by marking what has turned grey meanwhile.
void NumaGenCycleThread::preclean() {
  NumaGenOldCollector& old = _pauses->old();
  {
    SuspendibleThreadSetJoiner keeps_pauses_out;
    old.begin_precleaning();
  }
  run_phase("Concurrent Preclean", Phase::Marking, [&](const NumaGenDeadline& deadline) {
    return old.preclean(&_markers, deadline) && old.mark(&_markers, deadline);
  });
}

// Returns whether the marking is over.
bool NumaGenCycleThread::try_remark() {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  if (is_in(Phase::Marking)) {
    _board->post(NumaGenRequest::Remark);
    request_pause(NumaGenRequest::Remark);
  }
  return !is_in(Phase::Marking);
}

void NumaGenCycleThread::scrub() {
  run_phase("Concurrent Scrub", Phase::Scrubbing,
            [&](const NumaGenDeadline& deadline) { return _pauses->scrub(&_markers, deadline); });
}

void NumaGenCycleThread::shrink() {
  _pauses->shrinker().step();
  SuspendibleThreadSetJoiner keeps_pauses_out;
  _pauses->parts().monitoring->update_counters();
}

// A program that has asked for a collection expects to find the memory gone.
void NumaGenCycleThread::release_waiters() {
  {
    SuspendibleThreadSetJoiner waits_for_pause;
    if (NumaGenCycle::markings() == _marking) {
      ConcurrentGCBreakpoints::notify_active_to_idle();
    }
  }
  while (_pauses->shrinker().has_surplus() && !should_terminate()) {
    shrink();
  }
  _board->report_served(_marking);
}

void NumaGenCycleThread::sort() {
  GCTraceConcTime(Debug, gc, marking) time("Concurrent Sort Remembered Sets");
  run_steps(Phase::Sorting, [&](const NumaGenDeadline& deadline) { return _pauses->old().sort(&_markers, deadline); });
}

void NumaGenCycleThread::take_step() {
  NumaGenDirector::Surroundings surroundings = NumaGenSettings::for_periodic_collections();
  NumaGenStep step = {};
  {
    SuspendibleThreadSetJoiner keeps_pauses_out;
    if (NumaGenCycle::markings() != _marking) {
      return;
    }
    surroundings.now_seconds = os::elapsedTime();
    surroundings.has_surplus_memory = _pauses->shrinker().has_surplus();
    step = _pauses->parts().director->plan_step(_pauses->snapshot(), surroundings);
    if (step.kind == NumaGenStep::Kind::Pause) {
      request_pause(step.request);
    }
  }
  switch (step.kind) {
    case NumaGenStep::Kind::Sort: sort(); break;
    case NumaGenStep::Kind::Shrink: shrink(); break;
    case NumaGenStep::Kind::Rest: _board->sleep(step.rest_seconds); break;
    case NumaGenStep::Kind::Pause: break;
  }
}

// The phases that follow the pause that has started a marking. Any pause can help with one, or abandon them all.
void NumaGenCycleThread::run_cycle() {
  if (ConcGCThreads > 1) {
    _markers.set_active_workers(ConcGCThreads);
  }
  if (is_in_either(Phase::Marking, Phase::Scrubbing)) {
    const GCIdMark id;
    GCTraceConcTime(Info, gc) time("Concurrent Mark Cycle");
    const Announcement announcement(this);

    ConcurrentGCBreakpoints::at("AFTER MARKING STARTED");
    do {
      mark();
      preclean();
      ConcurrentGCBreakpoints::at("BEFORE MARKING COMPLETED");
    } while (!try_remark());

    ConcurrentGCBreakpoints::at("AFTER REBUILD STARTED");
    scrub();
  }
  release_waiters();

  // Mixed pauses evacuate the collection set, and each of its later bands is sorted first.
  while (is_in_either(Phase::Evacuating, Phase::Sorting)) {
    take_step();
  }
}

void NumaGenCycleThread::run_service() {
  while (!should_terminate()) {
    if (_marking != NumaGenCycle::markings()) {
      _marking = NumaGenCycle::markings();
      run_cycle();
    } else {
      take_step();
    }
  }
  _board->report_served(UINT_MAX);
}

void NumaGenCycleThread::stop_service() {
  _board->wake();
}
