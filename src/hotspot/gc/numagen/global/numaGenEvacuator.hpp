// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_GLOBAL_NUMAGENEVACUATOR_HPP
#define SHARE_GC_NUMAGEN_GLOBAL_NUMAGENEVACUATOR_HPP

#include "gc/numagen/global/numaGenTenuring.hpp"
#include "gc/numagen/global/numaGenTracer.hpp"
#include "gc/numagen/memory/numaGenChunk.hpp"
#include "gc/shared/ageTable.hpp"
#include "utilities/stack.hpp"

// What the evacuators of one young pause share.
struct NumaGenEvacuationPlan {
  ReferenceDiscoverer* discoverer;
  uint tenuring_threshold;
  NumaGenEarlyTenuring early_tenuring;
  oop null_queue;                        // Where it lay before the pause.
  volatile ssize_t survivor_chunks_left; // Once they run out, everything is tenured.
};

// One worker of a young pause. It copies each object within its node, into chunks of its own.
class NumaGenEvacuator : public NumaGenTracer {
  // Queues the young references in an object's fields.
  class ScanClosure : public BasicOopIterateClosure {
    NumaGenEvacuator* const _evacuator;

  public:
    ScanClosure(NumaGenEvacuator* evacuator, ReferenceDiscoverer* discoverer)
      : BasicOopIterateClosure(discoverer), _evacuator(evacuator) {}
    void do_oop(oop* p) final;
    void do_oop(narrowOop* p) final;
  };

  // Updates a slot at once. Only a field in the heap has a card.
  template <bool is_in_heap>
  class UpdateClosure : public OopClosure {
    NumaGenEvacuator* const _evacuator;

  public:
    explicit UpdateClosure(NumaGenEvacuator* evacuator) : _evacuator(evacuator) {}
    void do_oop(oop* p) final;
    void do_oop(narrowOop* p) final;
  };

  NumaGenEvacuationPlan* const _plan;
  uint _tenuring_threshold;
  const NumaGenEarlyTenuring _early_tenuring;
  ScanClosure _scan;
  UpdateClosure<true> _update_field;
  UpdateClosure<false> _update_root;

  // The chunks being filled, by node. The old ones are carried from pause to pause.
  NumaGenChunk** const _survivor_chunks;
  NumaGenChunk** const _old_chunks;

  AgeTable _ages;
  size_t _aged_words = 0; // Copied, and not for the first time.
  bool _has_young_watchers = false;
  Stack<oop, mtGC> _failed;
  Stack<oop, mtGC> _pinned;

  template <typename T>
  void push(T* p);
  template <bool is_in_heap, typename T>
  void update(T* p);
  void process(ScannerTask task, bool is_stolen);
  void process_stolen(ScannerTask task) override;

  NumaGenChunk* chunk_with_room(uint node, bool tenure, size_t words);
  NumaGenChunk* refill(uint node, bool tenure);
  oop evacuate(oop obj);
  bool is_tenured_early(oop obj, const Klass* klass) const;
  oop copy(oop obj, markWord mark, const NumaGenChunk* source);
  oop keep_large(oop obj, NumaGenChunk* chunk);
  oop leave_in_place(oop obj, markWord mark, Stack<oop, mtGC>* left);
  void note_reference(oop reference);
  void scan(oop obj, Klass* klass);
  void scan_special(oop obj, Klass* klass);
  void scan_old_fields(const NumaGenChunk* chunk, MemRegion fields);

public:
  NumaGenEvacuator(NumaGenWorkers* workers, uint worker_id, NumaGenEvacuationPlan* plan, NumaGenChunk** old_chunks);
  ~NumaGenEvacuator() override;

  OopClosure* root_closure() { return &_update_root; }
  OopClosure* keep_alive() override { return &_update_field; }
  void drain() override;

  // Cleans and scans the dirty cards in a part of an old chunk, which starts on a card.
  void scan_dirty_cards(const NumaGenChunk* chunk, MemRegion part);

  // When the trace is complete. Returns false if some object found no room and stayed in place.
  bool finish();

  const AgeTable* ages() const { return &_ages; }
  bool has_young_watchers() const { return _has_young_watchers; }
  size_t aged_words() const { return _aged_words; }
  size_t copied_bytes() const { return _traced_words * HeapWordSize; }
};

#endif // SHARE_GC_NUMAGEN_GLOBAL_NUMAGENEVACUATOR_HPP
