// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/control/numaGenPretoucher.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"

// A safepoint waits for so much to be touched.
static const size_t TouchStepChunks = 4;

// Less costs a pause under a millisecond or so.
static const size_t MinTouchedBytes = 2 * M;

NumaGenPretoucher::NumaGenPretoucher(size_t expected_copies) {
  start_eden(expected_copies);
  set_name("NumaGen Pretouch");
  create_and_start();
}

// Touching is taken to be twice as fast as allocating. Beginning sooner would waste memory if the program came to rest.
void NumaGenPretoucher::start_eden(size_t expected_copies) {
  const size_t budget = NumaGenEden::budget().limit();
  _copied_bytes = NumaGenNuma::can_place_ahead() ? expected_copies : 0;
  const bool is_wanted = ConcGCThreads > 0 && _copied_bytes >= MinTouchedBytes;
  Atomic::store(&_due_eden_bytes, is_wanted ? budget - MIN2(budget, expected_copies) : Never);
  NumaGenChunks::pools()->forget_demand();
}

void NumaGenPretoucher::follow_eden() {
  const size_t due = Atomic::load(&_due_eden_bytes);
  if (NumaGenEden::budget().estimate_used() >= due && Atomic::cmpxchg(&_due_eden_bytes, due, Never) == due) {
    _requests.signal();
  }
}

// Threads take touched memory first, so the rest of the eden needs its own. Returns whether there may be more to do.
bool NumaGenPretoucher::try_touch() {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  const NumaGenEdenBudget& eden = NumaGenEden::budget();
  if (should_terminate() || Atomic::load(&_due_eden_bytes) != Never || _copied_bytes < MinTouchedBytes) {
    return false;
  }
  const size_t rest_of_eden = eden.limit() - MIN2(eden.limit(), eden.estimate_used());
  return NumaGenChunks::pools()->try_touch((rest_of_eden + _copied_bytes) / NumaGenChunkBytes, TouchStepChunks);
}

void NumaGenPretoucher::prepare_early_pause() {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  const NumaGenEdenBudget& eden = NumaGenEden::budget();
  while (NumaGenChunks::pools()->try_touch(MIN2(_copied_bytes, eden.used()) / NumaGenChunkBytes, TouchStepChunks)) {
    keeps_pauses_out.yield();
  }
}

void NumaGenPretoucher::run_service() {
  for (_requests.wait(); !should_terminate(); _requests.wait()) {
    while (try_touch()) {
    }
    NumaGenCpuTime::record_service();
  }
}
