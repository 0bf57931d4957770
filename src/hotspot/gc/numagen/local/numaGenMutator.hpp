// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENMUTATOR_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENMUTATOR_HPP

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenLegacies.hpp"
#include "gc/numagen/local/numaGenLocalCosts.hpp"
#include "gc/numagen/local/numaGenLocalHeap.hpp"
#include "gc/numagen/local/numaGenLocalPolicy.hpp"
#include "gc/numagen/pretenuring/numaGenPretenurer.hpp"
#include "runtime/javaThread.hpp"

// A Java thread's allocation slow path. The thread is in one of two modes:
//
//           TLAB     Private objects  Barrier filter
//   shared  public   none             old, clean cards
//   local   private  may have some    cards that hold public words
//
// It starts shared, enters local mode when its policy says so, and leaves by
// surrendering. Each switch retires the TLAB, because compiled code initializes
// new objects without a barrier: it must not put private values in a public one.
class NumaGenMutator : public CHeapObj<mtGC> {
  static NumaGenLocalPolicy::Settings _settings;
  static NumaGenLegacies* _legacies;
  static double _pause_nanos_per_byte;

  JavaThread* const _thread;
  NumaGenLocalHeap _heap;
  NumaGenLocalPolicy _policy;
  NumaGenLocalCosts _costs;
  NumaGenPretenurer _pretenurer;
  NumaGenLegacies::Pool _pool = NumaGenLegacies::NoPool; // Until the thread has allocated a local heap's worth.
  bool _has_moved = false;
  uint _last_node = 0;
  uint _private_pins = 0; // Stays too high if a pinned array is published, which costs one surrender.

  size_t _reserved_bytes = 0;     // This heap's claim on the eden.
  uint64_t _counted_bytes = 0;    // How much of the thread's allocation the counters include.
  uint64_t _pretenured_bytes = 0; // The part of that which was born old.
  uint64_t _reported_bytes = 0;   // How much of that has been taken as unreported.
  uint64_t _entered_at = 0;       // local_allocated_bytes when it last entered local mode.
  uint64_t _collected_at = 0;     // The same at the last collection.
  NumaGenCounters _at_last_review;
  jlong _cpu_nanos_at_last_review = 0;

  NumaGenCounters& counters() const;
  uint64_t private_bytes() const;
  void add_uncounted(NumaGenCounters* counters, uint64_t total_bytes) const;
  void count_allocation();
  void count_public_allocation(size_t words);
  void settle_in();
  void begin_allocation();
  void retire_tlab();

  void renew_nursery();
  uint allocation_node();
  bool may_have_heap() const;
  bool try_take_heap(uint node);
  bool try_enter();
  void leave();
  bool try_resize(size_t bytes);
  double start_review_period();
  bool has_room_to_grow() const;
  void opt_out(const NumaGenCounters& work);
  void review();
  void follow_thread();
  void collect();

public:
  static void initialize(const NumaGenLocalPolicy::Settings& settings);

  // At a safepoint: what all threads together lose in pauses, for each byte of the eden.
  static void set_pause_price(double nanos_per_byte) { _pause_nanos_per_byte = nanos_per_byte; }

  // The thread is the current one, or stopped.
  static NumaGenMutator* of(JavaThread* thread);

  explicit NumaGenMutator(JavaThread* thread);

  bool is_local() const { return NumaGenThreadData::of(_thread)->is_local(); }
  const NumaGenLocalHeap& heap() const { return _heap; }
  NumaGenNursery& nursery() { return _heap.nursery(); }
  static ByteSize nursery_offset() {
    return byte_offset_of(NumaGenMutator, _heap) + NumaGenLocalHeap::nursery_offset();
  }
  const NumaGenLocalPolicy& policy() const { return _policy; }
  NumaGenLocalCosts& costs() { return _costs; }
  NumaGenPretenurer& pretenurer() { return _pretenurer; }

  // Where the thread ran when it last collected, or took shared memory.
  uint last_node() const { return _last_node; }

  // With what a stopped thread has allocated since its last slow path.
  NumaGenCounters current_counters() const;

  // What the thread has allocated since this last returned other than zero, if that is enough.
  size_t take_unreported_bytes(size_t minimum);

  // A local collection would move a private array that native code is using, so the heap is surrendered instead.
  void count_private_pin() { _private_pins++; }
  void count_private_unpin() { _private_pins--; }

  // Never collects. If it fails, the caller turns to allocate().
  MemRegion allocate_tlab(size_t min_words, size_t desired_words);

  // May collect the local heap. If it fails, a pause is needed.
  HeapWord* allocate(size_t words);
  bool would_collect_for(size_t words);

  // For a thread in local mode, and an object that only the VM will initialize. Never collects, and counts the bytes.
  HeapWord* try_allocate_public(size_t words);

  // The pause has reserved public memory for the object, which is used unless there is better.
  HeapWord* allocate_after_pause(size_t words, HeapWord* reserved);

  // Leaves local mode. Called by the thread itself, or while it is stopped.
  void surrender();
  void before_exit();

  void before_requested_pause() { _policy.record_activity(); }

  // For a pause, in this order. Only the thread's frames lead to the objects, which then become private.
  void surrender_to_pause();
  bool wants_to_regain() const;
  void regain(const GrowableArrayView<oopDesc*>& objects);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENMUTATOR_HPP
