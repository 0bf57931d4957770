// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDREFERENCES_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDREFERENCES_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/base/numaGenDeadline.hpp"
#include "gc/shared/referencePolicy.hpp"
#include "gc/shared/referenceProcessor.hpp"
#include "memory/padded.hpp"
#include "runtime/mutex.hpp"
#include "utilities/growableArray.hpp"

class GCTimer;
class NumaGenGreyObjects;
class NumaGenTeam;

// The old reference objects whose referents a marking has passed over. They are listed outside the heap until it
// finishes, since young pauses would follow links between them. Each links to itself, so that it is listed once.
class NumaGenOldReferences : public ReferenceDiscoverer {
  struct Shard {
    PlatformMutex lock;
    GrowableArrayCHeap<oopDesc*, mtGC> references;
    int unchecked = 0; // The first so many, by this round of precleaning.
  };

  static const size_t ShardCount = 64;

  PaddedEnd<Shard>* const _shards;
  LRUMaxHeapPolicy _soft_policy;
  jlong _soft_clock = 0;
  bool _clears_all = false;
  NumaGenObjectTest _is_old;
  NumaGenObjectTest _is_alive;
  ReferenceProcessor _processor;

  static bool preclean(Shard* shard, NumaGenDeadline* deadline);

  template <typename Function>
  void take_shard(size_t index, Function function);

  void hand_to_processor(NumaGenTeam* workers, NumaGenGreyObjects* grey);

public:
  explicit NumaGenOldReferences(uint max_workers);

  void start(bool clears_soft_references);

  // Whenever a pause may have changed how long soft references are kept.
  void follow_soft_policy();

  bool discover_reference(oop reference, ReferenceType type) override;

  // Precleaning drops those whose referents have been marked since, so that the remark has little to read.
  // A step returns whether the round is complete. Nothing is discovered during one.
  void begin_precleaning();
  bool preclean(NumaGenTeam* team, const NumaGenDeadline& deadline);

  // Once nothing is grey. Clears or keeps the referents, and marks on from those kept.
  void process(NumaGenTeam* workers, NumaGenGreyObjects* grey, GCTimer* timer);
  void abandon(NumaGenTeam* workers);
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENOLDREFERENCES_HPP
