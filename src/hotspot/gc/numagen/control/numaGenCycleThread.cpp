// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/control/numaGenCycleThread.hpp"
#include "gc/numagen/control/numaGenPauses.hpp"
#include "gc/numagen/control/numaGenPretoucher.hpp"
#include "gc/numagen/control/numaGenSettings.hpp"
#include "gc/numagen/control/numaGenVMOperations.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numaGenHeap.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/numagen/service/numaGenNames.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/concurrentGCBreakpoints.hpp"
#include "gc/shared/gcHeapSummary.hpp"
#include "gc/shared/gcId.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"
#include "memory/universe.hpp"
#include "runtime/interfaceSupport.inline.hpp"
#include "runtime/vmThread.hpp"

// A step ends at once for a safepoint. This is how long the VM's exit may have to wait.
static const jlong StepNanos = jlong(50) * NANOSECS_PER_MILLISEC;

// Under stress a pause follows each step, and the steps grow from this.
static const jlong StressedStepNanos = NANOSECS_PER_MILLISEC;

// A running program can turn periodic collections on.
static const jlong IdleMillis = 1000;

// Other work waits for so much to be uncommitted, or for one granule. A safepoint waits for one stride.
static const size_t ShrinkStepChunks = 8 * M / NumaGenChunkBytes;

NumaGenCycleThread::NumaGenCycleThread(NumaGenPauses* pauses, NumaGenOldSchedule* schedule,
                                       NumaGenMonitoring* monitoring)
  : _pauses(pauses), _schedule(schedule), _monitoring(monitoring), _markers("NumaGen Marker", MAX2(1U, ConcGCThreads)) {
  set_name("NumaGen Marking");
  create_and_start();
}

void NumaGenCycleThread::threads_do(ThreadClosure* closure) {
  closure->do_thread(this);
  _markers.threads_do(closure);
}

void NumaGenCycleThread::wake() {
  NumaGenLocker locker(&_monitor);
  _has_news = true;
  _monitor.notify_all();
}

void NumaGenCycleThread::sleep(jlong millis) {
  NumaGenLocker locker(&_monitor);
  if (!_has_news) {
    _monitor.wait(MAX2<jlong>(1, millis));
  }
  _has_news = false;
}

void NumaGenCycleThread::shrink_to(size_t capacity) {
  _capacity = capacity;
  wake();
}

void NumaGenCycleThread::await(uint marking) {
  const uint full_pauses = Universe::heap()->total_full_collections();
  const ThreadBlockInVM blocked(JavaThread::current());
  NumaGenLocker locker(&_monitor);
  while (_served_markings < marking && Universe::heap()->total_full_collections() == full_pauses &&
         !should_terminate()) {
    _monitor.wait(0);
  }
}

void NumaGenCycleThread::request_pause(GCCause::Cause cause, uint collections_before) {
  static_cast<NumaGenHeap*>(Universe::heap())->pretoucher()->prepare_early_pause();
  const jlong start = os::javaTimeNanos();
  // A full pause does for every request but a test's, which waits for a breakpoint.
  using Extent = VM_NumaGenCollect::Extent;
  VM_NumaGenCollect op(_pauses, cause == GCCause::_wb_breakpoint ? Extent::Young : Extent::AsNeeded, cause,
                       collections_before);
  VMThread::execute(&op);
  if (NumaGenStressMarking) {
    // The program has to get on too.
    os::naked_short_sleep(clamp<jlong>((os::javaTimeNanos() - start) / NANOSECS_PER_MILLISEC, 2, 999));
  }
}

// A pause may have finished or abandoned the marking, and even started the next.
bool NumaGenCycleThread::is_in(uint marking, Phase phase) const {
  return !should_terminate() && _schedule->markings() == marking && _schedule->collector().phase() == phase;
}

// The function takes a NumaGenDeadline, and returns whether it has run out of work.
template <typename Function>
void NumaGenCycleThread::run_steps(uint marking, Phase phase, Function step) {
  for (jlong nanos = NumaGenStressMarking ? StressedStepNanos : StepNanos;; nanos = MIN2(2 * nanos, StepNanos)) {
    SuspendibleThreadSetJoiner keeps_pauses_out;
    const bool is_over = !is_in(marking, phase) || step(NumaGenDeadline::yielding(os::javaTimeNanos() + nanos));
    NumaGenCpuTime::record_marking(&_markers);
    if (is_over) {
      break;
    }
    if (NumaGenStressMarking && nanos < StepNanos) {
      const uint collections = Universe::heap()->total_collections();
      SuspendibleThreadSetLeaver lets_pauses_in;
      request_pause(GCCause::_scavenge_alot, collections);
    }
  }
}

template <typename Function>
void NumaGenCycleThread::run_phase(const char* name, uint marking, Phase phase, Function step) {
  GCTraceConcTime(Info, gc, marking) time(name);
  _timer.register_gc_concurrent_start(name);
  run_steps(marking, phase, step);
  _timer.register_gc_concurrent_end();
}

// Returns whether the marking goes on.
bool NumaGenCycleThread::try_remark(uint marking) {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  if (is_in(marking, Phase::Marking)) {
    _schedule->ask_for_remark();
    const GCCause::Cause cause = _schedule->cause();
    const uint collections = Universe::heap()->total_collections();
    SuspendibleThreadSetLeaver lets_pauses_in;
    request_pause(cause, collections);
  }
  return is_in(marking, Phase::Marking);
}

void NumaGenCycleThread::report_heap(GCWhen::Type when) {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  _events.report_gc_heap_summary(when, Universe::heap()->create_heap_summary());
}

void NumaGenCycleThread::run_marking(uint marking) {
  const GCIdMark id;
  GCTraceConcTime(Info, gc) time("Concurrent Mark Cycle");
  _timer.register_gc_start();
  _events.report_gc_start(NumaGenNames::cause(_schedule->cause(), false /* is_full */), _timer.gc_start());
  report_heap(GCWhen::BeforeGC);
  if (ConcGCThreads > 1) {
    _markers.set_active_workers(ConcGCThreads);
  }

  ConcurrentGCBreakpoints::at("AFTER MARKING STARTED");
  do {
    run_phase("Concurrent Mark", marking, Phase::Marking,
              [&](const NumaGenDeadline& deadline) { return _schedule->collector().mark(&_markers, deadline); });
    ConcurrentGCBreakpoints::at("BEFORE MARKING COMPLETED");
  } while (try_remark(marking));
  ConcurrentGCBreakpoints::at("AFTER REBUILD STARTED");
  run_phase("Concurrent Scrub", marking, Phase::Scrubbing,
            [&](const NumaGenDeadline& deadline) { return _schedule->scrub(&_markers, deadline); });

  report_heap(GCWhen::AfterGC);
  _timer.register_gc_end();
  _events.report_gc_end(_timer.gc_end(), _timer.time_partitions());
}

void NumaGenCycleThread::serve(uint marking) {
  {
    SuspendibleThreadSetJoiner waits_for_pause;
    if (is_in(marking, Phase::Marking) || is_in(marking, Phase::Scrubbing)) {
      SuspendibleThreadSetLeaver lets_pauses_in;
      run_marking(marking);
    }
    if (_schedule->markings() == marking) {
      ConcurrentGCBreakpoints::notify_active_to_idle();
    }
  }
  while (try_shrink()) {
  }
  NumaGenLocker locker(&_monitor);
  _served_markings = marking;
  _monitor.notify_all();
}

bool NumaGenCycleThread::try_sort() {
  const uint marking = _schedule->markings();
  if (!is_in(marking, Phase::Sorting)) {
    return false;
  }
  GCTraceConcTime(Debug, gc, marking) time("Concurrent Sort Remembered Sets");
  run_steps(marking, Phase::Sorting,
            [&](const NumaGenDeadline& deadline) { return _schedule->collector().sort(&_markers, deadline); });
  return true;
}

// Returns whether it should be called again.
bool NumaGenCycleThread::try_shrink() {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  NumaGenChunkPools* const pools = NumaGenChunks::pools();
  const size_t before = pools->committed_chunks();
  if (_capacity / NumaGenChunkBytes < before && !should_terminate()) {
    const size_t step = MAX2(ShrinkStepChunks, pools->granule_chunks());
    NumaGenChunkPools::Granules surplus;
    pools->find_surplus(MAX2(_capacity / NumaGenChunkBytes, before - MIN2(before, step)), &surplus);
    const size_t capacity = _capacity;
    for (const size_t granule : surplus) {
      pools->give_up(granule, [&]() {
        keeps_pauses_out.yield();
        return _capacity <= capacity;
      });
    }
    // A pause has changed its mind meanwhile.
    if (_capacity != capacity) {
      return true;
    }
  }
  // Threads that take memory as fast as it is given back end this too.
  if (pools->committed_chunks() >= before) {
    _capacity = AnyCapacity;
    return false;
  }
  _monitoring->update_counters();
  return true;
}

bool NumaGenCycleThread::is_periodic_collection_due() const {
  const NumaGenSettings::Periodic periodic = NumaGenSettings::for_periodic_collections();
  double load = 0;
  return periodic.seconds != 0 && _pauses->seconds_since_last() >= periodic.seconds &&
         (periodic.max_load == 0 || (os::loadavg(&load, 1) == 1 && load <= periodic.max_load));
}

bool NumaGenCycleThread::try_request_pause() {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  const uint collections = Universe::heap()->total_collections();
  const bool is_periodic = is_periodic_collection_due();
  if (is_periodic && !(NumaGenOldSchedule::is_enabled() && NumaGenSettings::for_periodic_collections().is_concurrent)) {
    SuspendibleThreadSetLeaver lets_pauses_in;
    Universe::heap()->collect(GCCause::_g1_periodic_collection);
    return true;
  }

  // Groups that are waiting get their pauses first, since a new marking would drop them.
  const GCCause::Cause own_cause = is_periodic ? GCCause::_g1_periodic_collection : GCCause::_scavenge_alot;
  const bool has_own_cause = (is_periodic || (NumaGenStressMarking && NumaGenOldSchedule::is_enabled())) &&
                             !NumaGenOldSchedule::is_controlled_by_test();
  if (has_own_cause && _schedule->collector().phase() == Phase::Idle) {
    _schedule->request(own_cause);
  }
  GCCause::Cause cause = _schedule->startable_request();
  if (cause == GCCause::_no_gc && has_own_cause && _schedule->collector().phase() == Phase::Evacuating) {
    cause = own_cause;
  }
  if (cause == GCCause::_no_gc) {
    return false;
  }
  SuspendibleThreadSetLeaver lets_pauses_in;
  request_pause(cause, collections);
  return true;
}

void NumaGenCycleThread::run_service() {
  while (!should_terminate()) {
    if (_served_markings != _schedule->markings()) {
      serve(_schedule->markings());
    } else if (!try_sort() && !try_shrink() && !try_request_pause()) {
      const double left = NumaGenSettings::for_periodic_collections().seconds - _pauses->seconds_since_last();
      sleep(left > 0 ? static_cast<jlong>(MIN2<double>(left * MILLIUNITS, IdleMillis)) : IdleMillis);
    }
  }
}
