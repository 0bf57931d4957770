// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/service/numaGenNames.hpp"
#include "services/lowMemoryDetector.hpp"
#include "services/memoryPool.hpp"

// Less than this part of an eden is not worth a notification before a pause, and is carried over.
static const size_t NoticeablePartsPerEden = 4;

class NumaGenBeans::Pool : public CollectedMemoryPool {
  const NumaGenBeans* const _beans;
  const NumaGenMonitoring::Space _space;

public:
  Pool(const char* name, const NumaGenBeans* beans, NumaGenMonitoring::Space space)
    : CollectedMemoryPool(name, beans->_monitoring->usage(space).committed(),
                          beans->_monitoring->usage(space).max_size(),
                          space == NumaGenMonitoring::Old /* support_usage_threshold */),
      _beans(beans),
      _space(space) {}

  size_t used_in_bytes() override { return _beans->_monitoring->used(_space); }

  MemoryUsage get_memory_usage() override {
    const MemoryUsage usage = _beans->_monitoring->usage(_space);
    const bool is_batch = _space == NumaGenMonitoring::Eden && Atomic::load(&_beans->_notifier) == Thread::current();
    const size_t used = usage.used() + (is_batch ? _beans->_freed_bytes : 0);
    return MemoryUsage(initial_size(), used, MAX2(used, usage.committed()), usage.max_size());
  }
};

NumaGenBeans::NumaGenBeans(const NumaGenMonitoring* monitoring)
  : _monitoring(monitoring),
    _young_manager(NumaGenNames::young_collector()),
    _full_manager(NumaGenNames::full_collector()),
    _concurrent_manager(NumaGenNames::concurrent_collector()),
    _eden_budget(NumaGenEden::budget().limit()) {}

void NumaGenBeans::initialize() {
  MemoryPool* const eden = new Pool(NumaGenNames::eden_pool(), this, NumaGenMonitoring::Eden);
  MemoryPool* const old = new Pool(NumaGenNames::old_pool(), this, NumaGenMonitoring::Old);
  _pools[NumaGenMonitoring::Eden] = eden;
  _pools[NumaGenMonitoring::Survivor] = new Pool(NumaGenNames::survivor_pool(), this, NumaGenMonitoring::Survivor);
  _pools[NumaGenMonitoring::Old] = old;

  // Each pool lists its collectors in this order, as G1's do.
  for (MemoryPool* pool : _pools) {
    _full_manager.add_pool(pool);
  }
  if (!NumaGenG1Names) {
    _concurrent_manager.add_pool(eden, false /* always_affected_by_gc */);
  }
  _concurrent_manager.add_pool(old, false /* always_affected_by_gc */);
  for (MemoryPool* pool : _pools) {
    _young_manager.add_pool(pool, pool != old /* always_affected_by_gc */);
  }
}

// It bypasses MemoryService, which would take the size for a peak. "No GC" tells monitors that this is no pause.
void NumaGenBeans::notify_of_recycling(size_t minimum) {
  _freed_bytes = _recycling.take(NumaGenStatistics::turnover(), _monitoring->used(NumaGenMonitoring::Eden), minimum);
  if (_freed_bytes == 0 || !_concurrent_manager.is_notification_enabled()) {
    return;
  }
  Atomic::store(&_notifier, Thread::current());
  _concurrent_manager.gc_begin(true /* begin time */, true /* usage */, false /* accumulated time */);
  Atomic::store(&_notifier, static_cast<Thread*>(nullptr));
  _concurrent_manager.gc_end(true /* usage */, false /* accumulated time */, true /* end time */, true /* count */,
                             GCCause::_no_gc, false /* all pools */, "end of concurrent GC");
}

// This comes when an eden's worth has been allocated, so nearly one has to do.
void NumaGenBeans::try_notify_of_recycling() {
  if (!Atomic::cmpxchg(&_is_notifying, false, true)) {
    notify_of_recycling(_eden_budget - _eden_budget / NoticeablePartsPerEden);
    Atomic::release_store(&_is_notifying, false);
  }
}

NumaGenBeans::PauseScope::PauseScope(NumaGenBeans* beans, bool is_full, GCCause::Cause cause)
  : _beans(beans), _is_full(is_full), _cause(NumaGenNames::cause(cause, is_full)) {
  _beans->notify_of_recycling(_beans->_eden_budget / NoticeablePartsPerEden);
  _beans->_recycling.record_empty_eden();
  MemoryService::gc_begin(manager(), true /* begin time */, true /* accumulated time */, true /* usage */,
                          true /* peak usage */);
}

void NumaGenBeans::PauseScope::end_collection() {
  MemoryService::gc_end(manager(), true /* usage */, true /* accumulated time */, true /* end time */, true /* count */,
                        _cause, _is_full /* all pools */, _is_full ? "end of major GC" : "end of minor GC");
}

// G1's remark is a pause of its own. Under NumaGen's names, the young pause lasts to the end and has all the time.
void NumaGenBeans::PauseScope::begin_remark() {
  _is_remarking = true;
  if (NumaGenG1Names) {
    end_collection();
  }
  MemoryService::gc_begin(&_beans->_concurrent_manager, true /* begin time */, NumaGenG1Names /* accumulated time */,
                          true /* usage */, true /* peak usage */);
}

void NumaGenBeans::PauseScope::end_remark() {
  GCMemoryManager* const remarks = &_beans->_concurrent_manager;
  const bool is_counted = NumaGenG1Names || (_has_collected_old && remarks->is_notification_enabled());
  MemoryService::gc_end(remarks, true /* usage */, NumaGenG1Names /* accumulated time */, true /* end time */,
                        is_counted, GCCause::_no_gc, _has_collected_old /* all pools */, "end of concurrent GC pause");
}

NumaGenBeans::PauseScope::~PauseScope() {
  _beans->_eden_budget = NumaGenEden::budget().limit();
  if (!_is_remarking || !NumaGenG1Names) {
    end_collection();
  }
  if (_is_remarking) {
    end_remark();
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
