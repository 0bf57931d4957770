// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/control/numaGenSettings.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/shared/gc_globals.hpp"
#include "runtime/globals_extension.hpp"
#include "runtime/java.hpp"
#include "runtime/os.hpp"

// A request that meets such a pause, and the queue that it leaves, is still answered within 10 ms.
static const double ShortPauseSeconds = 0.006;

static NumaGenLocalPolicy::Mode local_heap_mode() {
  if (strcmp(NumaGenLocalHeaps, "adaptive") == 0) {
    return NumaGenStressInterval != 0 ? NumaGenLocalPolicy::Mode::Always : NumaGenLocalPolicy::Mode::Adaptive;
  }
  if (strcmp(NumaGenLocalHeaps, "always") == 0) {
    return NumaGenLocalPolicy::Mode::Always;
  }
  if (strcmp(NumaGenLocalHeaps, "never") != 0) {
    vm_exit_during_initialization("Invalid -XX:NumaGenLocalHeaps", "use adaptive, always or never");
  }
  return NumaGenLocalPolicy::Mode::Never;
}

NumaGenLocalPolicy::Settings NumaGenSettings::for_local_heaps() {
  return {local_heap_mode(), NumaGenLocalHeapSize, NumaGenMaxLocalHeapSize, NumaGenStressInterval};
}

static NumaGenHeapSizing::Settings sizing_settings() {
  NumaGenHeapSizing::Settings settings = {};
  settings.min_heap = MinHeapSize;
  settings.initial_heap = InitialHeapSize;
  settings.max_heap = MaxHeapSize;
  settings.soft_max_heap = SoftMaxHeapSize;

  const size_t wanted_eden = FLAG_IS_DEFAULT(NewSize) ? InitialHeapSize / (NewRatio + 1) : NewSize;
  const size_t max_eden = FLAG_IS_DEFAULT(MaxNewSize) ? MAX2(MaxHeapSize / 2, wanted_eden) : MaxNewSize;
  settings.max_eden = clamp(max_eden, NumaGenChunkBytes, MaxHeapSize);
  settings.initial_eden = clamp(wanted_eden, NumaGenChunkBytes, settings.max_eden);
  // A short program should not touch memory that no one has asked for.
  settings.max_first_eden = FLAG_IS_CMDLINE(InitialHeapSize) ? SIZE_MAX : NumaGenPauseGoal::SmallEden;

  settings.open_chunks = NumaGenWorkerCount::open_bytes_per_worker(NumaGenNuma::node_count());
  settings.survivor_ratio = checked_cast<uint>(MIN2<uintx>(SurvivorRatio, max_juint));
  settings.pause_share_goal = 1.0 / (1.0 + GCTimeRatio);
  settings.pause_seconds_goal = static_cast<double>(MIN2<uintx>(MaxGCPauseMillis, max_jint)) / MILLIUNITS;
  settings.shortest_pause_seconds_goal = FLAG_IS_DEFAULT(MaxGCPauseMillis) ? ShortPauseSeconds : DBL_MAX;
  // As under G1, a size that the user has given comes before the goal.
  settings.min_limited_eden = FLAG_IS_DEFAULT(NewSize) ? 0 : settings.initial_eden;
  settings.marks_concurrently = ConcGCThreads > 0;
  settings.thrashing_pause_share = static_cast<double>(GCTimeLimit) / 100;
  settings.thrashing_free_share = static_cast<double>(GCHeapFreeLimit) / 100;
  return settings;
}

// As with HotSpot's other collectors, a number on the command line is taken at its word.
NumaGenWorkerCount::Settings NumaGenSettings::for_workers() {
  return {ParallelGCThreads, NumaGenNuma::node_count(), HeapSizePerGCThread,
          UseDynamicNumberOfGCThreads && FLAG_IS_DEFAULT(ParallelGCThreads), UseDynamicNumberOfGCThreads};
}

double NumaGenSettings::max_free_share() {
  return static_cast<double>(MaxHeapFreeRatio) / 100;
}

// G1's own flags mean here what they mean there, in a VM that has them.
NumaGenDirector::Settings NumaGenSettings::for_director() {
  const NumaGenPacer::Settings pacing = {MaxHeapSize, MaxHeapSize / 100 * InitiatingHeapOccupancyPercent,
                                         G1GC_ONLY(G1UseAdaptiveIHOP) NOT_G1GC(true)};
  return {sizing_settings(), pacing, NumaGenStressMarking};
}

NumaGenMigrationPolicy::Settings NumaGenSettings::for_migration() {
  const size_t seconds_per_heap = 256; // The whole heap may move in about four minutes, and a small one sooner.
  const size_t min_bytes_per_second = 64 * M;
  const size_t bytes_per_goal_milli = M / 2; // A worker copies a megabyte in a millisecond, for half of the goal.
  return {MAX2(min_bytes_per_second, MaxHeapSize / seconds_per_heap),
          MIN2<uintx>(MaxGCPauseMillis, max_jint) * bytes_per_goal_milli};
}

NumaGenDirector::Surroundings NumaGenSettings::for_periodic_collections() {
  NumaGenDirector::Surroundings surroundings = {};
#if INCLUDE_G1GC
  surroundings.period_seconds = static_cast<double>(G1PeriodicGCInterval) / MILLIUNITS;
  surroundings.is_period_concurrent = G1PeriodicGCInvokesConcurrent;
  double load = 0;
  surroundings.is_machine_busy =
      G1PeriodicGCSystemLoadThreshold != 0 && (os::loadavg(&load, 1) != 1 || load > G1PeriodicGCSystemLoadThreshold);
#endif
  return surroundings;
}
