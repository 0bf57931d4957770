// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENFULLCOLLECTOR_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENFULLCOLLECTOR_HPP

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/full/numaGenCompactor.hpp"
#include "gc/shared/gcTimer.hpp"
#include "gc/shared/gcTrace.hpp"
#include "gc/shared/referenceProcessor.hpp"

class NumaGenTracers;

// The full pause: marks the whole heap, unloads classes, and compacts in place,
// which needs no free memory. All local heaps have been surrendered.
class NumaGenFullCollector : public CHeapObj<mtGC> {
  class Events : public OldGCTracer {
  public:
    Events() : OldGCTracer(NumaGenG1Names ? G1Full : NumaGenFull) {}
  };

  NumaGenWorkers* const _workers;
  STWGCTimer _timer;
  Events _events;
  AlwaysTrueClosure _is_any;
  NumaGenObjectTest _is_marked;
  ReferenceProcessor _references;

  void mark_from_roots(NumaGenTracers* markers, NumaGenPrivacyProof* proof);
  size_t mark(bool clear_soft_references, NumaGenPrivacyProof* proof);

public:
  explicit NumaGenFullCollector(NumaGenWorkers* workers);

  STWGCTimer* timer() { return &_timer; }
  GCTracer* events() { return &_events; }

  void collect(bool clear_soft_references, NumaGenCompactor::Scope scope, NumaGenPrivacyProof* proof,
               NumaGenCensus* census);
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENFULLCOLLECTOR_HPP
