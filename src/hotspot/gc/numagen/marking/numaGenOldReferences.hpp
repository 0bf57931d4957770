// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDREFERENCES_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDREFERENCES_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/shared/referencePolicy.hpp"
#include "gc/shared/referenceProcessor.hpp"
#include "memory/padded.hpp"
#include "runtime/mutex.hpp"
#include "utilities/growableArray.hpp"

class GCTimer;
class NumaGenGreyObjects;
class NumaGenTeam;

// The old reference objects whose referents a marking has passed over. They are kept outside the heap
// until it finishes, since linking them through their fields would dirty cards for young pauses.
class NumaGenOldReferences : public ReferenceDiscoverer {
  // One on a dirty card is discovered again at each pause. All its entries are in the same shard.
  struct Shard {
    PlatformMutex lock;
    GrowableArrayCHeap<oopDesc*, mtGC> references;
  };
  static const size_t ShardCount = 64;

  PaddedEnd<Shard>* const _shards;
  LRUMaxHeapPolicy _soft_policy;
  jlong _soft_clock = 0;
  NumaGenObjectTest _is_old;
  NumaGenObjectTest _is_alive;
  ReferenceProcessor _processor;

  void hand_to_processor(NumaGenTeam* workers, NumaGenGreyObjects* grey);

public:
  explicit NumaGenOldReferences(uint max_workers);

  // Whenever a pause may have changed how long soft references are kept.
  void follow_soft_policy();

  bool discover_reference(oop reference, ReferenceType type) override;

  // Once nothing is grey. Clears or keeps the referents, and marks on from those kept.
  void process(NumaGenTeam* workers, NumaGenGreyObjects* grey, GCTimer* timer);
  void clear();
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDREFERENCES_HPP
