// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENTRACER_INLINE_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENTRACER_INLINE_HPP

#include "gc/numagen/tracing/numaGenTracer.hpp"

#include "gc/shared/taskqueue.inline.hpp"

inline bool NumaGenTracer::pop_task(ScannerTask& task) {
  if (_has_newest) {
    task = _newest;
    _has_newest = false;
    return true;
  }
  // Overflowed tasks go first, since no one else can take them.
  while (_queue->pop_overflow(task)) {
    if (!_queue->try_push_to_taskqueue(task)) {
      return true;
    }
  }
  return _queue->pop_local(task);
}

inline void NumaGenTracer::push_task(ScannerTask task) {
  if (_has_newest) {
    _queue->push(_newest);
  }
  _newest = task;
  _has_newest = true;
}

template <typename Function>
inline void NumaGenTracer::drain_with(Function process) {
  for (ScannerTask task; pop_task(task);) {
    process(task);
  }
}

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENTRACER_INLINE_HPP
