// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_YOUNG_NUMAGENYOUNGCOLLECTOR_HPP
#define SHARE_GC_NUMAGEN_YOUNG_NUMAGENYOUNGCOLLECTOR_HPP

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/policy/numaGenPlan.hpp"
#include "gc/numagen/policy/numaGenTenuring.hpp"
#include "gc/numagen/young/numaGenEvacuator.hpp"
#include "gc/shared/gcTimer.hpp"
#include "gc/shared/gcTrace.hpp"
#include "gc/shared/referenceProcessor.hpp"

class NumaGenPrivacyProof;

// The young pause: copies what is live in all young chunks, with the dirty cards
// of old chunks as extra roots. All local heaps have been surrendered, so it
// sees only public objects.
class NumaGenYoungCollector : public CHeapObj<mtGC> {
public:
  // Both are null unless old data is being marked.
  struct Marking {
    NumaGenGreyObjects* grey;
    ReferenceDiscoverer* discoverer;
  };

  struct Result {
    bool has_failed; // To find room for some survivors, which have become old where they lay.
    size_t copied_bytes;
    size_t old_bytes;           // The part of that which came from old chunks.
    size_t scanned_bytes;       // On dirty cards.
    size_t saturated_bytes;     // The part of that which a smaller eden would have left too.
    double tracing_seconds;     // Without the roots, whose time does not depend on how much is collected.
    double tracing_cpu_seconds; // The same for the busiest worker, without its waiting for a processor.
    bool has_young_watchers;    // References with queues, whose referents the next young pause may find dead.
    NumaGenBytesByAge first_copies;
  };

private:
  class Events : public YoungGCTracer {
  public:
    Events() : YoungGCTracer(NumaGenG1Names ? G1New : NumaGenYoung) {}
  };

  NumaGenWorkers* const _workers;
  STWGCTimer _timer;
  Events _events;
  NumaGenObjectTest _is_survivor;
  NumaGenObjectTest _is_alive;
  NumaGenObjectTest _may_move;
  ReferenceProcessor _references;
  NumaGenOldBuffer* const _old_buffers; // By worker and node.
  NumaGenTenuring _tenuring;
  size_t _flagged_chunks = 0; // In the last pause.

  struct Duration {
    double seconds;
    double cpu_seconds;
  };

  Duration trace(NumaGenTracers* evacuators, const NumaGenPlan& plan, NumaGenPrivacyProof* proof, Result* result);
  void sweep(NumaGenTracers* evacuators, size_t young_chunks, NumaGenCensus* census);
  void update_tenuring(const NumaGenTracers* evacuators, size_t survivor_bytes);

public:
  explicit NumaGenYoungCollector(NumaGenWorkers* workers);

  STWGCTimer* timer() { return &_timer; }
  GCTracer* events() { return &_events; }

  Result collect(const NumaGenPlan& plan, const Marking& marking, NumaGenPrivacyProof* proof, NumaGenCensus* census);

  // The next objects are tenured, or born old, in fresh chunks.
  void forget_old_chunks();
};

#endif // SHARE_GC_NUMAGEN_YOUNG_NUMAGENYOUNGCOLLECTOR_HPP
