// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/migration/numaGenMigrationTotals.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcId.hpp"
#include "jfr/jfrEvents.hpp"
#include "memory/universe.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/threadSMR.inline.hpp"
#include "utilities/ostream.hpp"

NumaGenCounters NumaGenStatistics::_exited;
PlatformMutex* NumaGenStatistics::_exit_lock = nullptr;
double NumaGenStatistics::_pause_seconds = 0;
uint64_t NumaGenStatistics::_markings = 0;
uint64_t NumaGenStatistics::_evacuated_bytes = 0;
uint64_t NumaGenStatistics::_pretenured_bytes = 0;
uint64_t NumaGenStatistics::_reused_bytes = 0;

void NumaGenStatistics::initialize() {
  _exit_lock = new PlatformMutex();
}

void NumaGenStatistics::add_exited_thread(NumaGenCounters& counters) {
  NumaGenLocker locker(_exit_lock);
  _exited.add(counters);
  counters = NumaGenCounters();
}

// A thread that has exited since the list was taken has counters of zero.
template <typename Function>
void NumaGenStatistics::counters_do(Function function) {
  ThreadsListHandle threads;
  NumaGenLocker locker(_exit_lock);
  function(_exited);
  for (JavaThread* thread : threads) {
    function(NumaGenThreadData::of(thread)->counters());
  }
}

NumaGenCounters NumaGenStatistics::total() {
  NumaGenCounters total;
  counters_do([&](const NumaGenCounters& counters) { total.add(counters); });
  return total;
}

NumaGenStatistics::Turnover NumaGenStatistics::turnover() {
  Turnover sum = {};
  counters_do([&](const NumaGenCounters& counters) {
    sum.allocated += counters.allocated_bytes();
    sum.died_locally += counters.died_locally_bytes;
  });
  return sum;
}

void NumaGenStatistics::print_counters_on(outputStream* st) {
  total().print_on(st);
  st->print_cr("old_markings: " UINT64_FORMAT, _markings);
  st->print_cr("old_evacuated_bytes: " UINT64_FORMAT, _evacuated_bytes);
  st->print_cr("pretenured_bytes: " UINT64_FORMAT, _pretenured_bytes);
  st->print_cr("old_reused_bytes: " UINT64_FORMAT, _reused_bytes);
  st->print_cr("followed_bytes: " UINT64_FORMAT, NumaGenMigrationTotals::all().followed_bytes);
  st->print_cr("spread_bytes: " UINT64_FORMAT, NumaGenMigrationTotals::all().spread_bytes);
  st->print_cr("refused_bytes: " UINT64_FORMAT, NumaGenMigrationTotals::all().refused_bytes);
}

void NumaGenStatistics::print_summary_on(outputStream* st) {
  const NumaGenCounters all = total();
  const auto share = [&](uint64_t bytes) { return percent_of(bytes, all.allocated_bytes()); };
  st->print_cr("Allocated " UINT64_FORMAT
               "M: %.1f%% died locally, %.1f%% published, %.1f%% promoted, %.1f%% surrendered, %.1f%% born public",
               all.allocated_bytes() / M, share(all.died_locally_bytes), share(all.published_bytes),
               share(all.promoted_bytes), share(all.surrendered_bytes), share(all.shared_allocated_bytes));
  st->print_cr("Local collections: " UINT64_FORMAT " minor, " UINT64_FORMAT " major, %.1fms in all threads",
               all.minor_collections, all.major_collections,
               static_cast<double>(all.local_collection_nanos) / NANOSECS_PER_MILLISEC);
  const uint full_pauses = Universe::heap()->total_full_collections();
  st->print_cr("Pauses: %u young, %u full, %.1fms", Universe::heap()->total_collections() - full_pauses, full_pauses,
               _pause_seconds * MILLIUNITS);
  st->print_cr("Old data: " UINT64_FORMAT " concurrent markings, evacuated " UINT64_FORMAT "M", _markings,
               _evacuated_bytes / M);
}

void NumaGenStatistics::send_event() {
  const NumaGenCounters all = total();
  EventNumaGenStatistics event;
  event.set_sharedAllocated(all.shared_allocated_bytes);
  event.set_localAllocated(all.local_allocated_bytes);
  event.set_diedLocally(all.died_locally_bytes);
  event.set_published(all.published_bytes);
  event.set_promoted(all.promoted_bytes);
  event.set_surrendered(all.surrendered_bytes);
  event.set_publications(all.publications);
  event.set_minorCollections(all.minor_collections);
  event.set_majorCollections(all.major_collections);
  event.set_localCollectionTime(static_cast<s8>(all.local_collection_nanos));
  event.set_optIns(all.opt_ins);
  event.set_optOuts(all.opt_outs);
  event.commit();
}

// The slice runs from the end of the previous pause to the end of this one.
void NumaGenStatistics::send_goal_event(double mutator_seconds, double pause_seconds) {
  EventG1MMU::commit(GCId::current(), static_cast<s8>((mutator_seconds + pause_seconds) * MILLIUNITS),
                     static_cast<s8>(pause_seconds * MILLIUNITS), static_cast<s8>(MaxGCPauseMillis));
}
