// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAUSES_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAUSES_HPP

#include "gc/numagen/full/numaGenFullCollector.hpp"
#include "gc/numagen/old/numaGenOldSchedule.hpp"
#include "gc/numagen/policy/numaGenHeapSizing.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/young/numaGenYoungCollector.hpp"
#include "gc/shared/gcCause.hpp"

class NumaGenHeap;
class NumaGenCycleThread;

// Runs pauses, on the VM thread. Each begins with the surrender of every local
// heap, and ends by giving threads back what it has proved to be theirs alone.
// That is all that joins the local collector to the global one.
class NumaGenPauses : public CHeapObj<mtGC> {
  struct Outcome {
    size_t tenured_bytes = 0;
    bool has_young_watchers = false;
    bool may_give_back = false;     // Not if the next step needs all free memory.
    bool has_collected_old = false; // It has found out how much old data is alive.
    bool has_evacuated_old = false;
  };

  NumaGenHeap* const _heap;
  NumaGenMonitoring* const _monitoring;
  NumaGenHeapSizing _sizing;
  NumaGenYoungCollector _young;
  NumaGenFullCollector _full;
  NumaGenOldSchedule _schedule;
  double _last_end_seconds = 0;
  size_t _young_traced_bytes = 0; // By the last young pause.
  NumaGenCycleThread* const _marking_thread;

  void verify(bool is_wanted, const char* when);
  void activate_workers(bool is_full, size_t old_work);
  void surrender_local_heaps();
  void give_back(const NumaGenPrivacyProof& proof);
  void resize_heap(bool is_full, const NumaGenHeapSizing::Pause& record, const Outcome& outcome);
  void start_next_eden();
  void report_remark(NumaGenBeans::PauseScope* beans);
  Outcome collect_young(bool is_remark, NumaGenPrivacyProof* proof, NumaGenHeapSizing::Pause* record,
                        NumaGenBeans::PauseScope* beans);

  template <typename Function>
  void pause(bool is_full, const char* title, size_t old_work, Function collect);

public:
  NumaGenPauses(NumaGenHeap* heap, NumaGenWorkers* workers, NumaGenMonitoring* monitoring,
                const NumaGenHeapSizing::Settings& sizing);

  NumaGenOldSchedule* schedule() { return &_schedule; }
  NumaGenCycleThread* marking_thread() const { return _marking_thread; }
  double seconds_since_last() const { return os::elapsedTime() - _last_end_seconds; }

  // These return false if they have ended in a full pause, for lack of room.
  bool young();
  bool young_or_full();

  // The reason is why old data cannot be left to a concurrent marking.
  void full(const char* reason, bool clear_soft_references = false,
            NumaGenCompactor::Scope scope = NumaGenCompactor::Scope::EachNode);

  // Collects ever harder until the public object fits. Null means OutOfMemoryError.
  HeapWord* collect_and_allocate(size_t words, uint node, bool* is_thrashing);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENPAUSES_HPP
