// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENTHREADDATA_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENTHREADDATA_HPP

#include "gc/numagen/base/numaGenCounters.hpp"
#include "gc/numagen/base/numaGenEscapeSampler.hpp"
#include "gc/shared/gc_globals.hpp"
#include "runtime/thread.hpp"
#include "utilities/growableArray.hpp"
#include "utilities/sizes.hpp"

class NumaGenMutator;
struct NumaGenPin;

// Objects that a publication or a local collection has yet to scan.
class NumaGenTraceStack {
  static const int RetainedCapacity = 4 * K;

  GrowableArrayCHeap<oopDesc*, mtGC> _objects;

public:
  bool is_empty() const { return _objects.is_empty(); }
  void push(oop obj) { _objects.push(obj); }
  oop pop() { return _objects.pop(); }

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
  // Side tables for generated code, biased so that address >> NumaGenCardShift indexes them.
  const void* _filter;
  const void* const _public_bits;
  const void* const _public_cards;
  const void* const _cards;

  NumaGenMutator* _mutator = nullptr;
  NumaGenPin* _pin = nullptr;
  NumaGenTraceStack _trace_stack;
  NumaGenCounters _counters;
  NumaGenEscapeSampler _escape_sampler;

public:
  NumaGenThreadData(const void* public_bits, const void* public_cards, const void* cards)
    : _filter(cards), _public_bits(public_bits), _public_cards(public_cards), _cards(cards) {}

  static NumaGenThreadData* of(Thread* thread) {
    assert(UseNumaGenGC, "another collector's data");
    return thread->gc_data<NumaGenThreadData>();
  }

  // A store takes the barrier's slow path if its byte in this table is not zero.
  void set_filter(const void* filter) { _filter = filter; }

  // Null until the thread first needs one.
  NumaGenMutator* mutator() const { return _mutator; }
  void set_mutator(NumaGenMutator* mutator) { _mutator = mutator; }

  NumaGenPin*& pin() { return _pin; }
  NumaGenTraceStack& trace_stack() { return _trace_stack; }
  NumaGenCounters& counters() { return _counters; }
  NumaGenEscapeSampler& escape_sampler() { return _escape_sampler; }

  static ByteSize filter_offset() { return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _filter); }
  static ByteSize public_bits_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _public_bits);
  }
  static ByteSize public_cards_offset() {
    return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _public_cards);
  }
  static ByteSize cards_offset() { return Thread::gc_data_offset() + byte_offset_of(NumaGenThreadData, _cards); }
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENTHREADDATA_HPP
