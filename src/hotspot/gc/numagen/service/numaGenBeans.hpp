// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENBEANS_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENBEANS_HPP

#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/numagen/service/numaGenRecycling.hpp"
#include "gc/shared/gcCause.hpp"
#include "services/memoryManager.hpp"
#include "services/memoryService.hpp"

// The management beans: a pool for each space, a collector for each kind of pause, and a third collector.
//
// That one reports remarks, and local collections in batches: monitors take allocation to be the eden's growth
// between two notifications, and would miss all that dies locally. What is no pause of its own is reported
// only while there are listeners, so tools that add up the collectors' counts get the pauses.
class NumaGenBeans : public CHeapObj<mtGC> {
  class Pool;

  const NumaGenMonitoring* const _monitoring;
  GCMemoryManager _young_manager;
  GCMemoryManager _full_manager;
  GCMemoryManager _concurrent_manager;
  MemoryPool* _pools[NumaGenMonitoring::SpaceCount] = {};

  // Written at a safepoint, or by the thread that holds _is_notifying.
  NumaGenRecycling _recycling;
  size_t _eden_budget; // As the last pause has set it. An early pause takes the real one away.
  volatile bool _is_notifying = false;

  // While this thread begins the notification of a batch, it sees the eden with what the batch has freed.
  Thread* volatile _notifier = nullptr;
  size_t _freed_bytes = 0;

  void notify_of_recycling(size_t minimum);

public:
  // Reports one pause for as long as it lives.
  class PauseScope : public StackObj {
    NumaGenBeans* const _beans;
    const bool _is_full;
    const GCCause::Cause _cause;
    bool _is_remarking = false;
    bool _has_collected_old = false;

    GCMemoryManager* manager() const { return _is_full ? &_beans->_full_manager : &_beans->_young_manager; }
    void end_collection();
    void end_remark();

  public:
    PauseScope(NumaGenBeans* beans, bool is_full, GCCause::Cause cause);
    ~PauseScope();
    NONCOPYABLE(PauseScope);

    // The young objects have been collected, and the rest of the pause tries to finish a marking. That gets its own
    // notification: monitors take the old pool for live data when it shrinks, which the tenuring would hide.
    void begin_remark();

    // The pause has found out how much old data is alive, and so counts as a collection of the old space.
    void set_has_collected_old(bool has_collected_old) { _has_collected_old = has_collected_old; }
  };

  explicit NumaGenBeans(const NumaGenMonitoring* monitoring);
  void initialize();

  // From a Java thread, which is in the VM and so keeps pauses out. It never waits.
  void try_notify_of_recycling();

  // Zero unless the program has set one.
  size_t old_usage_threshold() const;
  size_t old_collection_threshold() const;

  GrowableArray<GCMemoryManager*> managers();
  GrowableArray<MemoryPool*> pools();
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENBEANS_HPP
