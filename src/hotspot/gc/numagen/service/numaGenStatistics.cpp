// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/threadSMR.inline.hpp"
#include "utilities/ostream.hpp"

NumaGenCounters NumaGenStatistics::_exited;
uint NumaGenStatistics::_young_pauses = 0;
uint NumaGenStatistics::_full_pauses = 0;
double NumaGenStatistics::_pause_seconds = 0;

void NumaGenStatistics::add_exited_thread(NumaGenCounters& counters) {
  _exited.add(counters);
  counters = NumaGenCounters();
}

NumaGenCounters NumaGenStatistics::total() {
  NumaGenCounters total;
  ThreadsListHandle threads;
  for (JavaThread* thread : threads) {
    total.add(NumaGenThreadData::of(thread)->counters());
  }
  total.add(_exited);
  return total;
}

void NumaGenStatistics::add_pause(bool is_full, double seconds) {
  (is_full ? _full_pauses : _young_pauses)++;
  _pause_seconds += seconds;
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
  st->print_cr("Pauses: %u young, %u full, %.1fms", _young_pauses, _full_pauses, _pause_seconds * MILLIUNITS);
}
