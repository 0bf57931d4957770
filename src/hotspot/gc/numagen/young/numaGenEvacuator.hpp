// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_YOUNG_NUMAGENEVACUATOR_HPP
#define SHARE_GC_NUMAGEN_YOUNG_NUMAGENEVACUATOR_HPP

#include "gc/numagen/marking/numaGenOldMarker.hpp"
#include "gc/numagen/memory/numaGenChunk.hpp"
#include "gc/numagen/policy/numaGenSurvivalCurve.hpp"
#include "gc/numagen/policy/numaGenTenuring.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/numagen/tracing/numaGenTracer.hpp"
#include "gc/numagen/young/numaGenOldBuffer.hpp"
#include "gc/shared/ageTable.hpp"
#include "utilities/stack.hpp"

// What the evacuators of one young pause share.
struct NumaGenEvacuationPlan {
  ReferenceDiscoverer* discoverer;
  uint tenuring_threshold;
  bool tenures_early;
  bool tenures_arrays;                   // Even humongous ones, so that a marking judges them.
  oop null_queue;                        // Where it lay before the pause.
  volatile ssize_t survivor_chunks_left; // Once they run out, everything is tenured.

  // Null unless old data is being marked.
  NumaGenGreyObjects* grey;
  ReferenceDiscoverer* old_discoverer;

  // Evacuated old data has outlived a marking, and may get chunks apart from the newly tenured.
  bool separates_old;
};

// One worker of a young pause. It copies each object to its chunk's destination, into chunks of its own.
//
// It also keeps the collection of old data up to date. While that is marking, it shows a marker all
// roots and copies. While groups wait to be evacuated, it remembers the references to them.
class NumaGenEvacuator : public NumaGenTracer {
  // Finds the young references in an object's fields.
  class ScanClosure : public BasicOopIterateClosure {
    NumaGenEvacuator* const _evacuator;

  public:
    ScanClosure(NumaGenEvacuator* evacuator, ReferenceDiscoverer* discoverer)
      : BasicOopIterateClosure(discoverer), _evacuator(evacuator) {}
    ALWAYSINLINE void do_oop(oop* p) final { _evacuator->push(p); }
    ALWAYSINLINE void do_oop(narrowOop* p) final { _evacuator->push(p); }
  };

  // An old reference is strong in young pauses, so only a marking can clear it, and only if its referent is old.
  class Discoverer : public ReferenceDiscoverer {
    ReferenceDiscoverer* const _young;

  public:
    explicit Discoverer(ReferenceDiscoverer* young) : _young(young) {}
    bool discover_reference(oop reference, ReferenceType type) override;
  };

  // Only a field in the heap has a card. A shaded root's new value is shown to the marker.
  enum class Slot { Field, Root, ShadedRoot };

  // Updates a slot at once.
  template <Slot slot>
  class UpdateClosure : public OopClosure {
    NumaGenEvacuator* const _evacuator;

  public:
    explicit UpdateClosure(NumaGenEvacuator* evacuator) : _evacuator(evacuator) {}
    void do_oop(oop* p) final;
    void do_oop(narrowOop* p) final;
  };

  NumaGenEvacuationPlan* const _plan;
  uint _tenuring_threshold;
  const bool _tenures_early;
  Discoverer _discoverer;
  ScanClosure _scan;
  UpdateClosure<Slot::Field> _update_field;
  UpdateClosure<Slot::Root> _update_root;
  UpdateClosure<Slot::ShadedRoot> _shade_root;

  NumaGenOldMarker* const _old_marker; // Null unless old data is being marked.
  const bool _remembers;
  NumaGenRememberedSets::Writer _remembered;

  // Being filled, by node.
  NumaGenChunk** const _survivor_chunks;
  NumaGenOldBuffer* const _old_buffers;

  NumaGenChunkList _survivors; // All chunks that this worker has filled or retained as such.
  NumaGenChunkList _tenured_large;

  AgeTable _ages;
  const size_t _now;
  NumaGenBytesByAge _first_copies;
  size_t _aged_words = 0; // Copied, and not for the first time.
  size_t _old_words = 0;  // Copied out of old chunks.
  bool _has_young_watchers = false;
  bool _has_failed = false;
  Stack<oop, mtGC> _unmoved;

  template <typename T>
  void push(T* p);

  template <typename T>
  void push_elements(T* first, T* end);

  template <Slot slot, typename T>
  void update(T* p);
  void process(ScannerTask task, bool is_stolen);
  void process_stolen(ScannerTask task) override;

  NumaGenChunk* survivor_chunk_with_room(uint node, size_t words);
  NumaGenChunk* open_survivor_chunk(uint node);
  NumaGenOldBuffer* old_buffer_with_room(const NumaGenChunk* source, size_t words);

  oop evacuate(oop obj);
  bool is_tenured_early(const Klass* klass) const;
  oop try_copy(oop obj, markWord mark, HeapWord* to, size_t words);
  oop copy(oop obj, markWord mark, const NumaGenChunk* source);
  HeapWord* allocate_for_large(const NumaGenChunk* source);
  bool stays_young(const NumaGenChunk* chunk, const Klass* klass) const;
  oop move_large(oop obj, markWord mark, NumaGenChunk* chunk);
  oop keep_large(oop obj, markWord mark, NumaGenChunk* chunk);
  oop try_leave_in_place(oop obj, markWord mark);
  oop leave_pinned(oop obj, markWord mark);
  oop leave_without_room(oop obj, markWord mark, size_t words);
  void note_reference(oop reference);
  bool must_shade_referents_of(oop obj) const;
  void scan_slice(objArrayOop array, size_t start, size_t end);
  void scan(oop obj, Klass* klass);
  void scan_special(oop obj, Klass* klass);

public:
  static const uint OldBuffersPerNode = 2;

  NumaGenEvacuator(NumaGenWorkers* workers, uint worker_id, NumaGenEvacuationPlan* plan, NumaGenOldBuffer* old_buffers);
  ~NumaGenEvacuator() override;

  OopClosure* root_closure() override { return _old_marker != nullptr ? &_shade_root : weak_root_closure(); }
  OopClosure* weak_root_closure() override { return &_update_root; }
  OopClosure* keep_alive() override { return &_update_field; }
  void drain() override;

  // These are null unless old data is being marked.
  NumaGenOldMarker* old_marker() const { return _old_marker; }
  OopIterateClosure* old_marking_closure() const { return _old_marker == nullptr ? nullptr : _old_marker->closure(); }

  ReferenceDiscoverer* discoverer() { return &_discoverer; }

  // Returns a field's value if that has yet to be evacuated. For any other, it
  // sees to the field's card, and to the remembered sets if asked to.
  template <typename T>
  inline oop look_at(T* p, bool remembers);

  // Takes fields that have been found first to last. The queue is a stack, so it gets them last to first.
  // Their values are thus copied in their own order, and a program that walks an array reads memory upwards.
  void trace_in_order(GrowableArrayCHeap<ScannerTask, mtGC>* fields);

  // Whether some object found no room and stayed in place.
  bool has_failed() const { return _has_failed; }

  // When the trace is complete.
  void finish(NumaGenCensus* census);

  const AgeTable* ages() const { return &_ages; }
  const NumaGenBytesByAge& first_copies() const { return _first_copies; }
  bool has_young_watchers() const { return _has_young_watchers; }
  size_t aged_words() const { return _aged_words; }
  size_t old_words() const { return _old_words; }
};

#endif // SHARE_GC_NUMAGEN_YOUNG_NUMAGENEVACUATOR_HPP
