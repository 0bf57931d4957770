// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_FULL_NUMAGENMARKER_HPP
#define SHARE_GC_NUMAGEN_FULL_NUMAGENMARKER_HPP

#include "gc/numagen/tracing/numaGenTracer.hpp"

// One worker of a full collection's marking. It marks a small object's whole
// extent, which is how compaction finds new addresses, and a large one's start.
class NumaGenMarker : public NumaGenTracer {
  class MarkClosure : public ClaimMetadataVisitingOopIterateClosure {
    NumaGenMarker* const _marker;

  public:
    MarkClosure(NumaGenMarker* marker, ReferenceDiscoverer* discoverer);
    void do_oop(oop* p) final;
    void do_oop(narrowOop* p) final;
  };

  MarkClosure _mark;

  template <typename T>
  void mark(T* p);
  void scan(oop obj);
  void process(ScannerTask task, bool is_stolen);
  void process_stolen(ScannerTask task) override;

public:
  NumaGenMarker(NumaGenWorkers* workers, uint worker_id, ReferenceDiscoverer* discoverer);

  OopClosure* keep_alive() override { return &_mark; }
  OopClosure* root_closure() override { return &_mark; }
  void drain() override;
};

#endif // SHARE_GC_NUMAGEN_FULL_NUMAGENMARKER_HPP
