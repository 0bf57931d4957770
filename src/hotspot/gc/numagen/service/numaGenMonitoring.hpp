// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENMONITORING_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENMONITORING_HPP

#include "gc/shared/collectorCounters.hpp"
#include "gc/shared/gcCause.hpp"
#include "services/memoryManager.hpp"
#include "services/memoryService.hpp"
#include "services/memoryUsage.hpp"

class GenerationCounters;
class HSpaceCounters;

// What management beans and jstat show. All local heaps count as part of one
// eden, and only pauses count as collections.
class NumaGenMonitoring : public CHeapObj<mtGC> {
  friend class VMStructs;

public:
  enum Space { Eden, Survivor, Old, SpaceCount };

  // Reports one pause for as long as it lives.
  class PauseScope : public StackObj {
    TraceCollectorStats _counters;
    TraceMemoryManagerStats _bean;

  public:
    PauseScope(NumaGenMonitoring* monitoring, bool is_full, GCCause::Cause cause);
  };

private:
  class Pool;

  GCMemoryManager _young_manager;
  GCMemoryManager _full_manager;
  MemoryPool* _pools[SpaceCount] = {};

  CollectorCounters* _young_pauses = nullptr;
  CollectorCounters* _full_pauses = nullptr;
  GenerationCounters* _young_generation = nullptr;
  GenerationCounters* _old_generation = nullptr;
  HSpaceCounters* _spaces[SpaceCount] = {};

  // Only pauses change these.
  size_t _survivor_bytes = 0;
  size_t _old_bytes = 0;

  volatile size_t _counted_eden_chunks = 0;

  void create_counters();

public:
  NumaGenMonitoring();
  void initialize();

  // Takes stock of the chunks after a collection. Returns the size of the old ones, their unused ends included.
  size_t survey();
  void update_counters();

  // Keeps jstat's eden moving between pauses, which can be minutes apart.
  void follow_eden();
  void count_archive(size_t bytes) { _old_bytes += bytes; }

  size_t used(Space space) const;
  size_t used() const { return used(Eden) + used(Survivor) + used(Old); }
  MemoryUsage usage(Space space) const;

  GrowableArray<GCMemoryManager*> managers();
  GrowableArray<MemoryPool*> pools();
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENMONITORING_HPP
