// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENYOUNGCOLLECTOR_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENYOUNGCOLLECTOR_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/global/numaGenEvacuator.hpp"
#include "gc/numagen/global/numaGenTenuring.hpp"
#include "gc/shared/gcTimer.hpp"
#include "gc/shared/gcTrace.hpp"
#include "gc/shared/referenceProcessor.hpp"

class NumaGenPrivacyProof;

// The young pause: copies what is live in all young chunks, with the dirty cards
// of old chunks as extra roots. All local heaps have been surrendered, so it
// sees only public objects.
class NumaGenYoungCollector : public CHeapObj<mtGC> {
  class Events : public YoungGCTracer {
  public:
    Events() : YoungGCTracer(NumaGenYoung) {}
  };

  NumaGenWorkers* const _workers;
  STWGCTimer _timer;
  Events _events;
  NumaGenObjectTest _is_survivor;
  NumaGenObjectTest _is_alive;
  NumaGenObjectTest _is_young;
  ReferenceProcessor _references;
  NumaGenOldBuffer* const _old_buffers; // By worker and node.
  NumaGenTenuring _tenuring;

  void trace(NumaGenTracers* evacuators, NumaGenPrivacyProof* proof);
  void sweep(NumaGenTracers* evacuators, size_t young_chunks, bool is_complete, NumaGenCensus* census);
  void update_tenuring(const NumaGenTracers* evacuators, size_t survivor_bytes);

public:
  struct Result {
    bool is_complete; // If not, every reference is valid, but a full collection must follow at once.
    size_t copied_bytes;
    size_t scanned_bytes;    // On dirty cards.
    bool has_young_watchers; // References with queues, whose referents the next young pause may find dead.
  };

  explicit NumaGenYoungCollector(NumaGenWorkers* workers);

  STWGCTimer* timer() { return &_timer; }
  GCTracer* events() { return &_events; }

  // What does not fit in so many bytes of survivor chunks is tenured.
  Result collect(size_t survivor_bytes, NumaGenEarlyTenuring early, NumaGenPrivacyProof* proof, NumaGenCensus* census);

  // A full collection has rearranged the old chunks.
  void forget_old_chunks();
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENYOUNGCOLLECTOR_HPP
