// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/control/numaGenCycleThread.hpp"
#include "gc/numagen/control/numaGenMigrationThread.hpp"
#include "gc/numagen/control/numaGenPauses.hpp"
#include "gc/numagen/migration/numaGenUseSampler.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"
#include "memory/universe.hpp"

static const jlong TickMillis = 100;
static const jlong RoundTickMillis = 10;

// A review reads the records of all units, which in a large heap takes a while.
static const double ReviewSeconds = 1;
static const double StressedReviewSeconds = 0.02;
static const double RestPerReview = 20;

// The program runs for so many times as long as each pause of a round has taken.
static const double RestPerPause = 2;

// Tools know this name for a collection that no shortage calls for.
static const GCCause::Cause MigrationCause = GCCause::_z_proactive;

NumaGenMigrationThread::NumaGenMigrationThread(NumaGenPauses* pauses, const NumaGenMigrationPolicy::Settings& settings)
  : _pauses(pauses), _bytes_per_second(settings.bytes_per_second), _migrator(settings) {
  set_name("NumaGen Migration");
  create_and_start();
}

void NumaGenMigrationThread::stop_service() {
  NumaGenLocker locker(&_monitor);
  _monitor.notify_all();
}

void NumaGenMigrationThread::tick(jlong millis) {
  if (NumaGenNuma::migrates() && !NumaGenUseSampler::follow_threads(millis)) {
    NumaGenNuma::stop_migrating();
  }
  NumaGenUseSampler::take_samples([&](size_t index, uint node) { _migrator.record(index, node); });
  _migrator.move_pages(_bytes_per_second * static_cast<size_t>(millis) / MILLIUNITS);
  NumaGenCpuTime::record_service();

  NumaGenLocker locker(&_monitor);
  if (!should_terminate()) {
    _monitor.wait(millis);
  }
}

// Returns whether the round goes on.
bool NumaGenMigrationThread::try_advance(Round* round) {
  using Phase = NumaGenOldCollector::Phase;
  NumaGenOldSchedule* const schedule = _pauses->schedule();
  SuspendibleThreadSetJoiner keeps_pauses_out;
  const Phase phase = schedule->collector().phase();
  const uint finished_markings = schedule->markings() - (phase == Phase::Idle ? 0 : 1);
  if (should_terminate() || Universe::heap()->total_full_collections() != round->full_pauses ||
      (round->marking != 0 && finished_markings >= round->marking)) {
    return false;
  }

  // Groups that an earlier marking has left waiting get their pauses first, since a new one would drop them.
  if (round->marking == 0 && phase == Phase::Marking) {
    round->marking = schedule->markings();
  } else if (round->marking == 0 && phase == Phase::Idle) {
    round->marking = schedule->request(MigrationCause);
    _pauses->marking_thread()->wake();
  } else if (phase == Phase::Evacuating && os::elapsedTime() >= round->rested_at_seconds &&
             !NumaGenOldSchedule::is_controlled_by_test()) {
    const uint collections = Universe::heap()->total_collections();
    SuspendibleThreadSetLeaver lets_pauses_in;
    const double start = os::elapsedTime();
    _pauses->marking_thread()->request_pause(MigrationCause, collections);
    const double end = os::elapsedTime();
    round->rested_at_seconds = end + RestPerPause * (end - start);
  }
  return true;
}

void NumaGenMigrationThread::run_round() {
  const double start = os::elapsedTime();
  Round round = {Universe::heap()->total_full_collections()};
  _migrator.begin_round();
  while (try_advance(&round)) {
    tick(RoundTickMillis);
  }
  _migrator.end_round(os::elapsedTime() - start, Universe::heap()->total_full_collections() == round.full_pauses);
}

size_t NumaGenMigrationThread::round_bytes() const {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  return _pauses->schedule()->max_migrated_bytes();
}

void NumaGenMigrationThread::run_service() {
  double reviewed_at = os::elapsedTime();
  double review_seconds = 0;
  while (!should_terminate()) {
    tick(NumaGenStressMigration ? RoundTickMillis : TickMillis);
    const double now = os::elapsedTime();
    const double period = NumaGenStressMigration ? StressedReviewSeconds : ReviewSeconds;
    if (NumaGenNuma::migrates() && now - reviewed_at >= MAX2(period, RestPerReview * review_seconds)) {
      const size_t bytes = round_bytes();
      const jlong cpu_start = os::current_thread_cpu_time();
      const bool is_round_due = _migrator.review(now - reviewed_at, bytes);
      review_seconds = static_cast<double>(os::current_thread_cpu_time() - cpu_start) / NANOSECS_PER_SEC;
      reviewed_at = now;
      if (is_round_due) {
        run_round();
      }
    }
  }
  NumaGenUseSampler::stop();
}
