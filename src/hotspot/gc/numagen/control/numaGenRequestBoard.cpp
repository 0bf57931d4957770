// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/control/numaGenRequestBoard.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "memory/universe.hpp"
#include "runtime/interfaceSupport.inline.hpp"

// Tools know these names. "Proactive" is theirs for a collection that no shortage calls for.
static GCCause::Cause usual_label(NumaGenRequest request) {
  switch (request) {
    case NumaGenRequest::ExplicitFull:
    case NumaGenRequest::Periodic: return GCCause::_g1_periodic_collection;
    case NumaGenRequest::Migration:
    case NumaGenRequest::Evacuation: return GCCause::_z_proactive;
    case NumaGenRequest::Stress: return GCCause::_scavenge_alot;
    default: return GCCause::_no_gc;
  }
}

NumaGenRequestBoard::NumaGenRequestBoard() {
  for (uint i = 0; i < ARRAY_SIZE(_labels); i++) {
    _labels[i] = usual_label(static_cast<NumaGenRequest>(i));
  }
}

uint NumaGenRequestBoard::post(NumaGenRequest request, GCCause::Cause label) {
  NumaGenLocker locker(&_monitor);
  _pending = _pending.with(request);
  _labels[static_cast<uint>(request)] = label;
  _has_news = true;
  _monitor.notify_all();
  return NumaGenCycle::markings() + 1;
}

NumaGenRequests NumaGenRequestBoard::pending() const {
  NumaGenLocker locker(&_monitor);
  return _pending;
}

GCCause::Cause NumaGenRequestBoard::label_of(NumaGenRequest request) const {
  NumaGenLocker locker(&_monitor);
  return _labels[static_cast<uint>(request)];
}

void NumaGenRequestBoard::replace(NumaGenRequests pending) {
  NumaGenLocker locker(&_monitor);
  _pending = pending;
}

void NumaGenRequestBoard::label_marking(GCCause::Cause label) {
  NumaGenLocker locker(&_monitor);
  _labels[static_cast<uint>(NumaGenRequest::Remark)] = label;
}

void NumaGenRequestBoard::sleep(double seconds) {
  NumaGenLocker locker(&_monitor);
  if (!_has_news) {
    _monitor.wait(MAX2<uint64_t>(1, static_cast<uint64_t>(seconds * MILLIUNITS)));
  }
  _has_news = false;
}

void NumaGenRequestBoard::wake() {
  NumaGenLocker locker(&_monitor);
  _has_news = true;
  _monitor.notify_all();
}

void NumaGenRequestBoard::report_served(uint marking) {
  NumaGenLocker locker(&_monitor);
  _served_markings = marking;
  _monitor.notify_all();
}

void NumaGenRequestBoard::await(uint marking) {
  const uint full_pauses = Universe::heap()->total_full_collections();
  const ThreadBlockInVM blocked(JavaThread::current());
  NumaGenLocker locker(&_monitor);
  while (_served_markings < marking && Universe::heap()->total_full_collections() == full_pauses) {
    _monitor.wait(0);
  }
}
