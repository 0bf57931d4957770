// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTMARKER_HPP
#define SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTMARKER_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/base/numaGenDeadline.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "memory/memRegion.hpp"

struct NumaGenConcurrentWork;

// Traces the young public objects while threads change them. A reference that it
// reads may be outdated, but its target is still there: nothing public moves, and
// nothing is freed before the cycle ends.
class NumaGenConcurrentMarker : public NumaGenFieldClosure<NumaGenConcurrentMarker> {
  NumaGenConcurrentWork* const _work;
  NumaGenTraceStack _grey;
  NumaGenDeadline _deadline;

  void follow(oop obj);
  bool may_go_on();
  bool may_scan(oop obj);
  void scan_dirty_cards();

public:
  NumaGenConcurrentMarker(NumaGenConcurrentWork* work, const NumaGenDeadline& deadline)
    : _work(work), _deadline(deadline) {}

  // All roots but the threads'. Weak ones count as strong, since reading them has no barrier.
  void scan_roots();

  // Takes over what threads have shaded. False if they have shaded nothing.
  bool take_grey();
  // Either leaves nothing grey, or abandons the cycle.
  void drain();

  void visit(oop* p);
  void visit(narrowOop* p);
};

#endif // SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTMARKER_HPP
