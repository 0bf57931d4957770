// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONTROL_NUMAGENREQUESTBOARD_HPP
#define SHARE_GC_NUMAGEN_CONTROL_NUMAGENREQUESTBOARD_HPP

#include "gc/numagen/policy/numaGenRequests.hpp"
#include "gc/shared/gcCause.hpp"
#include "memory/allocation.hpp"
#include "runtime/mutex.hpp"

// Where threads leave the requests that outlast a pause, and wait for markings. A GCCause is only a label here,
// which logs and monitors show.
class NumaGenRequestBoard : public CHeapObj<mtGC> {
  mutable PlatformMonitor _monitor;
  NumaGenRequests _pending;
  GCCause::Cause _labels[static_cast<uint>(NumaGenRequest::Count)];
  bool _has_news = false;
  uint _served_markings = 0;

public:
  NumaGenRequestBoard();

  // For a thread that keeps pauses out. Returns the number of the next marking to start.
  uint post(NumaGenRequest request, GCCause::Cause label);
  void post(NumaGenRequest request) { post(request, label_of(request)); }

  NumaGenRequests pending() const;
  GCCause::Cause label_of(NumaGenRequest request) const;

  // In a pause. A remark takes the label of its marking.
  void replace(NumaGenRequests pending);
  void label_marking(GCCause::Cause label);

  // For the thread that runs the cycle. It is woken by each request and each pause that may concern it.
  void sleep(double seconds);
  void wake();

  // No one has to wait for the markings up to this one any more.
  void report_served(uint marking);

  // Blocks a Java thread until that marking has been served, or a full pause has taken its place.
  void await(uint marking);
};

#endif // SHARE_GC_NUMAGEN_CONTROL_NUMAGENREQUESTBOARD_HPP
