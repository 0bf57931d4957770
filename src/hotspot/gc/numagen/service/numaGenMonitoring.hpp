// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENMONITORING_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENMONITORING_HPP

#include "gc/shared/collectorCounters.hpp"
#include "services/memoryUsage.hpp"

class GenerationCounters;
class HSpaceCounters;
struct NumaGenCensus;

// The sizes of the spaces as tools see them, and jstat's counters. All local heaps
// count as part of one eden, and only pauses count as collections.
class NumaGenMonitoring : public CHeapObj<mtGC> {
  friend class VMStructs;

public:
  enum Space { Eden, Survivor, Old, SpaceCount };

private:
  CollectorCounters* _young_pauses = nullptr;
  CollectorCounters* _full_pauses = nullptr;
  GenerationCounters* _young_generation = nullptr;
  GenerationCounters* _old_generation = nullptr;
  HSpaceCounters* _spaces[SpaceCount] = {};

  // Only pauses change these.
  size_t _survivor_bytes = 0;
  size_t _old_bytes = 0;

  volatile size_t _eden_bytes = 0; // As jstat and jhsdb see it, which is in steps.

public:
  void create_counters();
  CollectorCounters* pause_counters(bool is_full) const { return is_full ? _full_pauses : _young_pauses; }

  void record(const NumaGenCensus& census);
  void update_counters();

  // Keeps jstat's eden moving between pauses, which can be minutes apart.
  void follow_eden();

  size_t used(Space space) const;
  size_t used() const { return used(Eden) + used(Survivor) + used(Old); }
  MemoryUsage usage(Space space) const;
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENMONITORING_HPP
