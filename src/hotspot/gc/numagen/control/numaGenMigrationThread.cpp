// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/control/numaGenMigrationThread.hpp"
#include "gc/numagen/control/numaGenRequestBoard.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/migration/numaGenUseSampler.hpp"
#include "gc/numagen/policy/numaGenDirector.hpp"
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

NumaGenMigrationThread::NumaGenMigrationThread(const NumaGenDirector* director, NumaGenRequestBoard* board,
                                               const NumaGenMigrationPolicy::Settings& settings)
  : _director(director), _board(board), _bytes_per_second(settings.bytes_per_second), _migrator(settings) {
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

bool NumaGenMigrationThread::is_round_open() const {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  const NumaGenRequests pending = _board->pending();
  return pending.has(NumaGenRequest::Migration) ||
         (pending.has(NumaGenRequest::Evacuation) && !NumaGenCycle::is_in(NumaGenPhase::Idle));
}

void NumaGenMigrationThread::run_round() {
  const double start = os::elapsedTime();
  const uint full_pauses = Universe::heap()->total_full_collections();
  _migrator.begin_round();
  {
    SuspendibleThreadSetJoiner keeps_pauses_out;
    _board->post(NumaGenRequest::Migration);
  }
  while (!should_terminate() && is_round_open()) {
    tick(RoundTickMillis);
  }
  _migrator.end_round(os::elapsedTime() - start, Universe::heap()->total_full_collections() == full_pauses);
}

size_t NumaGenMigrationThread::round_bytes() const {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  return _director->max_migrated_bytes();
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
