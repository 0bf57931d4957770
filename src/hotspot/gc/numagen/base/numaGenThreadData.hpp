// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENTHREADDATA_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENTHREADDATA_HPP

#include "gc/numagen/base/numaGenActivity.hpp"
#include "gc/numagen/base/numaGenCounters.hpp"
#include "gc/numagen/base/numaGenEscapeSampler.hpp"
#include "gc/shared/gc_globals.hpp"
#include "memory/memRegion.hpp"
#include "runtime/atomic.hpp"
#include "runtime/handles.hpp"
#include "runtime/thread.hpp"
#include "utilities/growableArray.hpp"
#include "utilities/sizes.hpp"

#include <time.h>

class NumaGenMutator;
struct NumaGenPin;

// Objects that a publication or a local collection has yet to scan.
class NumaGenTraceStack {
  static const int RetainedCapacity = 4 * K;

  oopDesc* _top = nullptr; // Unless it has been popped. A chain of objects thus never needs the array.
  GrowableArrayCHeap<oopDesc*, mtGC> _objects;

public:
  bool is_empty() const { return _top == nullptr && _objects.is_empty(); }

  void push(oop obj) {
    if (_top != nullptr) {
      _objects.push(_top);
    }
    _top = obj;
  }

  oop pop() {
    oopDesc* const obj = _top != nullptr ? _top : _objects.pop();
    _top = nullptr;
    return obj;
  }

  // An ordinary trace then allocates nothing, and a huge one leaves nothing behind.
  void trim() {
    assert(is_empty(), "trace is unfinished");
    if (_objects.capacity() > RetainedCapacity) {
      _objects.clear_and_deallocate();
    }
  }
};

// The collector's part of every Thread.
class NumaGenThreadData {
public:
  // What its stores into old objects have left for the next pause.
  struct OldStores : public CHeapObj<mtGC> {
    GrowableArrayCHeap<uintptr_t, mtGC> shaded; // See NumaGenShading.
    size_t copied_bytes = 0;                    // Of the cards that array copies have dirtied.
  };

  struct UseTimer : public CHeapObj<mtGC> {
    timer_t id = nullptr;
    bool exists = false;
    NumaGenActivity activity;
  };

private:
  // Side tables for generated code, biased so that address >> NumaGenCardShift indexes them.
  const void* _filter; // A store takes the barrier's slow path if its field's byte here is not zero.
  const void* const _public_bits;
  const void* const _public_cards;
  const void* const _cards;
  const void* const _chunk_flags; // Biased in a way of its own: see NumaGenCardTable.
  const void* const _chunk_kinds; // Biased so that address >> NumaGenChunkShift indexes it.

  // What steered code adds to the address of the TLAB, if its site is pretenured. See NumaGenPretenurer.
  intptr_t _pretenuring_distance = 0;

  // The memory of its NumaGenPretenuringBuffer. Storing an object that lies there leaves the barrier nothing to do.
  const HeapWord* _buffer_start = nullptr;
  size_t _buffer_bytes = 0;

  NumaGenMutator* _mutator = nullptr;
  NumaGenPin* _pin = nullptr;
  Handle _unfinished_array; // See NumaGenArrayAllocator.
  NumaGenTraceStack _trace_stack;
  OldStores* _old_stores = nullptr;
  NumaGenCounters _counters;
  NumaGenEscapeSampler _escape_sampler;
  UseTimer* const _use_timer = new UseTimer(); // A Thread has no room for it.

  NONCOPYABLE(NumaGenThreadData);

public:
  NumaGenThreadData(const void* public_bits, const void* public_cards, const void* cards, const void* chunk_flags,
                    const void* chunk_kinds)
    : _filter(cards),
      _public_bits(public_bits),
      _public_cards(public_cards),
      _cards(cards),
      _chunk_flags(chunk_flags),
      _chunk_kinds(chunk_kinds) {}

  ~NumaGenThreadData() { delete _use_timer; }

  static NumaGenThreadData* of(Thread* thread) {
    assert(UseNumaGenGC, "another collector's data");
    return thread->gc_data<NumaGenThreadData>();
  }

  // Whether the thread may have private objects, which the barrier then publishes.
  bool is_local() const { return _filter == _public_cards; }
  void set_local(bool is_local) { _filter = is_local ? _public_cards : _cards; }

  intptr_t pretenuring_distance() const { return _pretenuring_distance; }
  void set_pretenuring_distance(intptr_t bytes) { _pretenuring_distance = bytes; }

  void set_buffer(MemRegion memory) {
    _buffer_start = memory.start();
    _buffer_bytes = memory.byte_size();
  }

  // Null until the thread first needs one.
  NumaGenMutator* mutator() const { return Atomic::load_acquire(&_mutator); }
  void set_mutator(NumaGenMutator* mutator) { Atomic::release_store(&_mutator, mutator); }

  OldStores& old_stores() {
    _old_stores = _old_stores != nullptr ? _old_stores : new OldStores();
    return *_old_stores;
  }
  bool has_old_stores() const { return _old_stores != nullptr; }
  void forget_old_stores() {
    delete _old_stores;
    _old_stores = nullptr;
  }

  NumaGenPin*& pin() { return _pin; }
  Handle& unfinished_array() { return _unfinished_array; }
  NumaGenTraceStack& trace_stack() { return _trace_stack; }
  NumaGenCounters& counters() { return _counters; }
  NumaGenEscapeSampler& escape_sampler() { return _escape_sampler; }
  UseTimer& use_timer() { return *_use_timer; }

  static ByteSize filter_offset() { return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _filter); }
  static ByteSize public_bits_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _public_bits);
  }
  static ByteSize public_cards_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _public_cards);
  }
  static ByteSize pretenuring_distance_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _pretenuring_distance);
  }
  static ByteSize buffer_start_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _buffer_start);
  }
  static ByteSize buffer_bytes_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _buffer_bytes);
  }
  static ByteSize mutator_offset() { return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _mutator); }
  static ByteSize counters_offset() { return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _counters); }
  static ByteSize cards_offset() { return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _cards); }
  static ByteSize chunk_kinds_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _chunk_kinds);
  }
  static ByteSize chunk_flags_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _chunk_flags);
  }
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENTHREADDATA_HPP
