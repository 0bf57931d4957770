// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BARRIER_NUMAGENBARRIERSET_HPP
#define SHARE_GC_NUMAGEN_BARRIER_NUMAGENBARRIERSET_HPP

#include "gc/shared/barrierSet.hpp"

// The publishing write barrier. It keeps three invariants:
//
//  1. No public object and no VM root refers to a private object. Before such a
//     store, the value and everything private that it reaches are published.
//  2. A store into an old object dirties its card, if the value is young or in the collection set.
//  3. During a marking, such a store marks an old value, or lies on a dirty card.
//
// No safepoint lies between the work and the store. Publication comes first. Other
// threads can reach the value only through the store, and x86 does not reorder
// stores, so they never see an object whose publication is unfinished.
//
// Most of HotSpot includes this header, which is why the work is out of line.
class NumaGenBarrierSet : public BarrierSet {
public:
  NumaGenBarrierSet();

  static void before_field_store(const void* field, oop value);
  static void before_root_store(oop value);
  static void before_array_copy(const void* src, const void* dst, size_t length);
  static void after_array_copy(const void* dst, size_t length);
  static void after_clone(oop clone);

  void on_slowpath_allocation_exit(JavaThread* thread, oop new_obj) override;
  void on_thread_create(Thread* thread) override;
  void on_thread_destroy(Thread* thread) override;
  void on_thread_detach(Thread* thread) override;
  void print_on(outputStream* st) const override;

  template <DecoratorSet decorators, typename BarrierSetT = NumaGenBarrierSet>
  class AccessBarrier : public BarrierSet::AccessBarrier<decorators, BarrierSetT> {
    using Base = BarrierSet::AccessBarrier<decorators, BarrierSetT>;

  public:
    template <typename T>
    static void oop_store_in_heap(T* addr, oop value);
    template <typename T>
    static oop oop_atomic_cmpxchg_in_heap(T* addr, oop compare_value, oop new_value);
    template <typename T>
    static oop oop_atomic_xchg_in_heap(T* addr, oop new_value);

    static void oop_store_in_heap_at(oop base, ptrdiff_t offset, oop value);
    static oop oop_atomic_cmpxchg_in_heap_at(oop base, ptrdiff_t offset, oop compare_value, oop new_value);
    static oop oop_atomic_xchg_in_heap_at(oop base, ptrdiff_t offset, oop new_value);

    template <typename T>
    static void oop_store_not_in_heap(T* addr, oop value);
    template <typename T>
    static oop oop_atomic_cmpxchg_not_in_heap(T* addr, oop compare_value, oop new_value);
    template <typename T>
    static oop oop_atomic_xchg_not_in_heap(T* addr, oop new_value);

    template <typename T>
    static bool oop_arraycopy_in_heap(arrayOop src_obj, size_t src_offset_in_bytes, T* src_raw, arrayOop dst_obj,
                                      size_t dst_offset_in_bytes, T* dst_raw, size_t length);

    static void clone_in_heap(oop src, oop dst, size_t size);
  };
};

template <>
struct BarrierSet::GetName<NumaGenBarrierSet> {
  static const BarrierSet::Name value = BarrierSet::NumaGenBarrierSet;
};

template <>
struct BarrierSet::GetType<BarrierSet::NumaGenBarrierSet> {
  using type = ::NumaGenBarrierSet;
};

#endif // SHARE_GC_NUMAGEN_BARRIER_NUMAGENBARRIERSET_HPP
