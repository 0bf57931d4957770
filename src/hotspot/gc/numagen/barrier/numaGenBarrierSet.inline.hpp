// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BARRIER_NUMAGENBARRIERSET_INLINE_HPP
#define SHARE_GC_NUMAGEN_BARRIER_NUMAGENBARRIERSET_INLINE_HPP

#include "gc/numagen/barrier/numaGenBarrierSet.hpp"

#include "gc/shared/barrierSet.inline.hpp"
#include "oops/accessBackend.hpp"
#include "oops/arrayOop.hpp"

template <DecoratorSet decorators, typename BarrierSetT>
template <typename T>
inline void NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_store_in_heap(T* addr, oop value) {
  before_field_store(addr, value);
  Base::oop_store_in_heap(addr, value);
}

// An exchange that fails has published its value needlessly, which is harmless.
template <DecoratorSet decorators, typename BarrierSetT>
template <typename T>
inline oop NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_atomic_cmpxchg_in_heap(T* addr,
                                                                                                 oop compare_value,
                                                                                                 oop new_value) {
  before_field_store(addr, new_value);
  return Base::oop_atomic_cmpxchg_in_heap(addr, compare_value, new_value);
}

template <DecoratorSet decorators, typename BarrierSetT>
template <typename T>
inline oop NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_atomic_xchg_in_heap(T* addr, oop new_value) {
  before_field_store(addr, new_value);
  return Base::oop_atomic_xchg_in_heap(addr, new_value);
}

template <DecoratorSet decorators, typename BarrierSetT>
inline void NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_store_in_heap_at(oop base, ptrdiff_t offset,
                                                                                            oop value) {
  oop_store_in_heap(AccessInternal::oop_field_addr<decorators>(base, offset), value);
}

template <DecoratorSet decorators, typename BarrierSetT>
inline oop NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_atomic_cmpxchg_in_heap_at(oop base,
                                                                                                    ptrdiff_t offset,
                                                                                                    oop compare_value,
                                                                                                    oop new_value) {
  return oop_atomic_cmpxchg_in_heap(AccessInternal::oop_field_addr<decorators>(base, offset), compare_value, new_value);
}

template <DecoratorSet decorators, typename BarrierSetT>
inline oop NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_atomic_xchg_in_heap_at(oop base,
                                                                                                 ptrdiff_t offset,
                                                                                                 oop new_value) {
  return oop_atomic_xchg_in_heap(AccessInternal::oop_field_addr<decorators>(base, offset), new_value);
}

template <DecoratorSet decorators, typename BarrierSetT>
template <typename T>
inline void NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_store_not_in_heap(T* addr, oop value) {
  before_root_store(value);
  Base::oop_store_not_in_heap(addr, value);
}

template <DecoratorSet decorators, typename BarrierSetT>
template <typename T>
inline oop NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_atomic_cmpxchg_not_in_heap(T* addr,
                                                                                                     oop compare_value,
                                                                                                     oop new_value) {
  before_root_store(new_value);
  return Base::oop_atomic_cmpxchg_not_in_heap(addr, compare_value, new_value);
}

template <DecoratorSet decorators, typename BarrierSetT>
template <typename T>
inline oop NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_atomic_xchg_not_in_heap(T* addr,
                                                                                                  oop new_value) {
  before_root_store(new_value);
  return Base::oop_atomic_xchg_not_in_heap(addr, new_value);
}

template <DecoratorSet decorators, typename BarrierSetT>
template <typename T>
inline bool NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::oop_arraycopy_in_heap(
    arrayOop src_obj, size_t src_offset_in_bytes, T* src_raw, arrayOop dst_obj, size_t dst_offset_in_bytes, T* dst_raw,
    size_t length) {
  const void* const dst = arrayOopDesc::obj_offset_to_raw(dst_obj, dst_offset_in_bytes, dst_raw);
  before_array_copy(arrayOopDesc::obj_offset_to_raw(src_obj, src_offset_in_bytes, src_raw), dst, length);
  const bool is_complete =
      Base::oop_arraycopy_in_heap(src_obj, src_offset_in_bytes, src_raw, dst_obj, dst_offset_in_bytes, dst_raw, length);
  after_array_copy(dst, length);
  return is_complete;
}

// This publishes after its stores: the program has not seen the clone yet.
template <DecoratorSet decorators, typename BarrierSetT>
inline void NumaGenBarrierSet::AccessBarrier<decorators, BarrierSetT>::clone_in_heap(oop src, oop dst, size_t size) {
  Base::clone_in_heap(src, dst, size);
  after_clone(dst);
}

#endif // SHARE_GC_NUMAGEN_BARRIER_NUMAGENBARRIERSET_INLINE_HPP
