// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENBEANS_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENBEANS_HPP

#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/shared/gcCause.hpp"
#include "services/memoryManager.hpp"
#include "services/memoryService.hpp"

// The management beans: a pool for each space, and a collector for each kind of pause.
//
// Monitors take allocation to be the eden's growth between two notifications. So a third collector
// reports all that was freed without a pause, as if the eden had filled and been collected at once.
// It does so only while it has listeners, so tools that add up the collectors' counts get the pauses.
class NumaGenBeans : public CHeapObj<mtGC> {
  using Space = NumaGenMonitoring::Space;
  class Pool;

  const NumaGenMonitoring* const _monitoring;
  GCMemoryManager _young_manager;
  GCMemoryManager _full_manager;
  GCMemoryManager _concurrent_manager;
  MemoryPool* _pools[NumaGenMonitoring::SpaceCount] = {};

  // As of the last notification. Written at a safepoint, or by the thread that holds _is_notifying.
  uint64_t _notified_allocation = 0;
  size_t _notified_eden = 0;
  volatile bool _is_notifying = false;

  // While this thread begins a notification, it sees one space as having this size.
  Thread* volatile _notifier = nullptr;
  Space _notified_space = NumaGenMonitoring::Eden;
  size_t _bytes_before = 0;

  void notify(Space space, size_t bytes_before, const char* action);
  void notify_of_recycling(uint64_t allocation);

public:
  // Reports one pause for as long as it lives.
  class PauseScope : public StackObj {
    NumaGenBeans* const _beans;
    const bool _is_full;
    const GCCause::Cause _cause;
    bool _has_collected_old = false;

    GCMemoryManager* manager() const { return _is_full ? &_beans->_full_manager : &_beans->_young_manager; }

  public:
    PauseScope(NumaGenBeans* beans, bool is_full, GCCause::Cause cause);
    ~PauseScope();
    NONCOPYABLE(PauseScope);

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
