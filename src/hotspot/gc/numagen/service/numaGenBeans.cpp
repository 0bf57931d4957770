// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/shared/gc_globals.hpp"
#include "services/lowMemoryDetector.hpp"
#include "services/memoryPool.hpp"

class NumaGenBeans::Pool : public CollectedMemoryPool {
  const NumaGenBeans* const _beans;
  const Space _space;

public:
  Pool(const char* name, const NumaGenBeans* beans, Space space)
    : CollectedMemoryPool(name, beans->_monitoring->usage(space).committed(),
                          beans->_monitoring->usage(space).max_size(),
                          space == NumaGenMonitoring::Old /* support_usage_threshold */),
      _beans(beans),
      _space(space) {}

  size_t used_in_bytes() override { return _beans->_monitoring->used(_space); }

  MemoryUsage get_memory_usage() override {
    const MemoryUsage usage = _beans->_monitoring->usage(_space);
    const bool is_notified = Atomic::load(&_beans->_notifier) == Thread::current() && _beans->_notified_space == _space;
    const size_t used = is_notified ? _beans->_bytes_before : usage.used();
    return MemoryUsage(initial_size(), used, MAX2(used, usage.committed()), usage.max_size());
  }
};

NumaGenBeans::NumaGenBeans(const NumaGenMonitoring* monitoring)
  : _monitoring(monitoring),
    _young_manager("NumaGen Young"),
    _full_manager("NumaGen Full"),
    _concurrent_manager("NumaGen Concurrent Cycles") {}

void NumaGenBeans::initialize() {
  _pools[NumaGenMonitoring::Eden] = new Pool("NumaGen Eden Space", this, NumaGenMonitoring::Eden);
  _pools[NumaGenMonitoring::Survivor] = new Pool("NumaGen Survivor Space", this, NumaGenMonitoring::Survivor);
  _pools[NumaGenMonitoring::Old] = new Pool("NumaGen Old Gen", this, NumaGenMonitoring::Old);
  for (MemoryPool* pool : _pools) {
    _young_manager.add_pool(pool, pool != _pools[NumaGenMonitoring::Old] /* always_affected_by_gc */);
    _full_manager.add_pool(pool);
  }
  _concurrent_manager.add_pool(_pools[NumaGenMonitoring::Eden], false /* always_affected_by_gc */);
}

// It bypasses MemoryService, which would take the size for a peak. "No GC" tells monitors that this is no pause.
void NumaGenBeans::notify(Space space, size_t bytes_before, const char* action) {
  if (!_concurrent_manager.is_notification_enabled()) {
    return;
  }
  _notified_space = space;
  _bytes_before = bytes_before;
  Atomic::store(&_notifier, Thread::current());
  _concurrent_manager.gc_begin(true /* begin time */, true /* usage */, false /* accumulated time */);
  Atomic::store(&_notifier, static_cast<Thread*>(nullptr));
  _concurrent_manager.gc_end(true /* usage */, false /* accumulated time */, true /* end time */, true /* count */,
                             GCCause::_no_gc, false /* all pools */, action);
}

// An eden that has grown by more than was allocated holds unused memory, which later allocation makes up for.
void NumaGenBeans::notify_of_recycling(uint64_t allocation) {
  const size_t eden = _monitoring->used(NumaGenMonitoring::Eden);
  if (_notified_eden + allocation > _notified_allocation + eden) {
    notify(NumaGenMonitoring::Eden, _notified_eden + allocation - _notified_allocation, "end of concurrent GC");
    _notified_allocation = allocation;
    _notified_eden = eden;
  }
}

void NumaGenBeans::try_notify_of_recycling() {
  if (!Atomic::cmpxchg(&_is_notifying, false, true)) {
    notify_of_recycling(NumaGenStatistics::allocated_bytes());
    Atomic::release_store(&_is_notifying, false);
  }
}

NumaGenBeans::PauseScope::PauseScope(NumaGenBeans* beans, bool is_full, GCCause::Cause cause)
  : _beans(beans), _is_full(is_full), _cause(cause) {
  const uint64_t allocation = NumaGenStatistics::allocated_bytes();
  _beans->notify_of_recycling(allocation);
  _beans->_notified_allocation = allocation;
  _beans->_notified_eden = 0;
  MemoryService::gc_begin(manager(), true /* begin time */, true /* accumulated time */, true /* usage */,
                          true /* peak usage */);
}

NumaGenBeans::PauseScope::~PauseScope() {
  MemoryService::gc_end(manager(), true /* usage */, true /* accumulated time */, true /* end time */, true /* count */,
                        _cause, _has_collected_old /* all pools */, _is_full ? "end of major GC" : "end of minor GC");

  // A monitor that does not know the collector's name takes the old space for live data only once it has shrunk.
  if (_has_collected_old) {
    const size_t old = _beans->_monitoring->used(NumaGenMonitoring::Old);
    _beans->notify(NumaGenMonitoring::Old, MIN2(old + 1, MaxHeapSize), "live data measured");
  }
}

size_t NumaGenBeans::old_usage_threshold() const {
  return _pools[NumaGenMonitoring::Old]->usage_threshold()->high_threshold();
}

size_t NumaGenBeans::old_collection_threshold() const {
  return _pools[NumaGenMonitoring::Old]->gc_usage_threshold()->high_threshold();
}

GrowableArray<GCMemoryManager*> NumaGenBeans::managers() {
  GrowableArray<GCMemoryManager*> managers(3);
  managers.append(&_young_manager);
  managers.append(&_full_manager);
  managers.append(&_concurrent_manager);
  return managers;
}

GrowableArray<MemoryPool*> NumaGenBeans::pools() {
  GrowableArray<MemoryPool*> pools(NumaGenMonitoring::SpaceCount);
  for (MemoryPool* pool : _pools) {
    pools.append(pool);
  }
  return pools;
}
