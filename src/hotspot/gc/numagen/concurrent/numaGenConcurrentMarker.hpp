// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTMARKER_HPP
#define SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTMARKER_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "memory/memRegion.hpp"

class NumaGenChunk;
struct NumaGenConcurrentWork;

// Traces the young public objects while threads change them. A reference that it
// reads may be outdated, but its target is still there: nothing public moves, and
// nothing is freed before the cycle ends.
class NumaGenConcurrentMarker : public NumaGenFieldClosure<NumaGenConcurrentMarker> {
  NumaGenConcurrentWork* const _work;
  NumaGenTraceStack _grey;
  const char* _obstacle = nullptr;

  void follow(oop obj);
  bool may_scan(oop obj, size_t words);
  void scan_dirty_cards(const NumaGenChunk* chunk);

public:
  explicit NumaGenConcurrentMarker(NumaGenConcurrentWork* work) : _work(work) {}

  // All roots but the threads'. Weak ones count as strong, since reading them has no barrier.
  void scan_roots();

  // Takes over what threads have shaded. False if they have shaded nothing.
  bool take_grey();
  void drain();

  // Why the trace cannot be completed, or null.
  const char* obstacle() const { return _obstacle; }

  void visit(oop* p);
  void visit(narrowOop* p);
};

#endif // SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTMARKER_HPP
