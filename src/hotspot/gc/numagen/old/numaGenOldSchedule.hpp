// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSCHEDULE_HPP
#define SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSCHEDULE_HPP

#include "gc/numagen/old/numaGenOldCollector.hpp"
#include "gc/numagen/policy/numaGenPacer.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/gcCause.hpp"

// Decides what each young pause does for the collection of old data, and has the old collector do it.
class NumaGenOldSchedule : public CHeapObj<mtGC> {
public:
  enum class Role { Plain, Start, Remark, Mixed };

private:
  using Phase = NumaGenOldCollector::Phase;

  NumaGenOldCollector _old;
  NumaGenWorkers* const _workers;
  const NumaGenCensus* const _census;
  const NumaGenHeapSizing* const _sizing;
  NumaGenPacer _pacer;

  volatile GCCause::Cause _request = GCCause::_no_gc;
  volatile uint _markings = 0; // Started.
  GCCause::Cause _cause = GCCause::_no_gc;
  double _start_seconds = 0;
  // Pauses leave the markers no more dirty cards than old data has. A program can dirty them faster than they are read.
  size_t _deferrable_bytes = 0;
  bool _wants_remark = false;
  bool _has_lacked_room = false; // For any group, in the last pause that tried.

  // Of the current pause.
  Role _role = Role::Plain;
  bool _is_urgent = false;
  uint _group_count = 0;
  NumaGenHeapSizing::Evacuation _evacuation = {};

  NumaGenPacer::State pacer_state() const;
  bool should_start() const;
  uint choose_group_count(size_t used, size_t eden);
  bool must_help() const;
  NumaGenCollectionSet::Terms terms() const;
  bool try_finish_marking(const NumaGenDeadline& deadline, GCTimer* timer);
  void start(NumaGenYoungCollector::Orders* orders);

public:
  NumaGenOldSchedule(NumaGenWorkers* workers, NumaGenYoungCollector* young, NumaGenCensus* census,
                     const NumaGenHeapSizing* sizing, const NumaGenPacer::Settings& pacing);

  static bool is_enabled() { return ConcGCThreads > 0; }

  // Unlike a collection for lack of heap, metaspace or code space, such a one suggests that the program is at rest.
  static bool is_requested(GCCause::Cause cause);

  // WhiteBox tests stop a marking at its breakpoints, and then nothing else may start or advance one.
  static bool is_controlled_by_test();

  NumaGenOldCollector& collector() { return _old; }
  uint markings() const { return Atomic::load(&_markings); }
  GCCause::Cause cause() const { return _cause; } // Of the last marking.

  // These are for threads that keep pauses out.

  // The first pause that can starts a marking. Returns its number.
  uint request(GCCause::Cause cause);

  // The cause, if the next pause would start a marking on request. Otherwise _no_gc.
  GCCause::Cause startable_request() const;

  // How much data the evacuation after one marking can take to other nodes within the pause goal.
  size_t max_migrated_bytes() const;

  void ask_for_remark() { _wants_remark = true; }
  bool scrub(NumaGenTeam* team, const NumaGenDeadline& deadline);

  // A young pause calls these in this order. The sizes are those at its start.
  // It is urgent if the program is waiting to hear how much old data is alive.
  Role choose_role(size_t used, size_t eden, bool is_urgent);
  const NumaGenHeapSizing::Evacuation& evacuation() const { return _evacuation; }
  void before_collection(NumaGenYoungCollector::Orders* orders, GCTimer* timer);
  // Returns whether it has finished a marking.
  bool after_collection(jlong pause_start_nanos, size_t scanned_bytes, GCTimer* timer);

  // For a full pause, whose reason is logged.
  void abandon(const char* reason);

  // At the end of every pause.
  void record_pause(double seconds_since_last, size_t tenured, bool has_collected_old);

  // What the next pauses have to make time and room for.
  NumaGenHeapSizing::Evacuation waiting_evacuation() const;
};

#endif // SHARE_GC_NUMAGEN_OLD_NUMAGENOLDSCHEDULE_HPP
