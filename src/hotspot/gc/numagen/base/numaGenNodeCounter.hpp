// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENNODECOUNTER_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENNODECOUNTER_HPP

#include "gc/numagen/base/numaGenSharedWrites.hpp"
#include "memory/allocation.hpp"
#include "memory/padded.hpp"

// A number of bytes that threads on all nodes change. Each node gathers its changes in a cache
// line of its own, and passes them on to the shared total only when they amount to a step.
class NumaGenNodeCounter : public CHeapObj<mtGC> {
  struct Part : public CHeapObj<mtGC> {
    DEFINE_PAD_MINUS_SIZE(0, DEFAULT_PADDING_SIZE, 0);
    volatile ssize_t bytes = 0;
    DEFINE_PAD_MINUS_SIZE(1, DEFAULT_PADDING_SIZE, 0);
  };

  const uint _part_count; // Zero on a single node, which shares its total with no other.
  const NumaGenSharedWrites::Kind _kind;
  Part* const _parts;
  Part _total;

  void change(uint node, ssize_t bytes);

public:
  static const size_t StepBytes = 16 * M;

  NumaGenNodeCounter(uint node_count, NumaGenSharedWrites::Kind kind)
    : _part_count(node_count > 1 ? node_count : 0), _kind(kind), _parts(new Part[node_count]) {}
  ~NumaGenNodeCounter() { delete[] _parts; }
  NONCOPYABLE(NumaGenNodeCounter);

  // Bytes may be taken off on another node than they were added on.
  void add(uint node, size_t bytes) { change(node, static_cast<ssize_t>(bytes)); }
  void subtract(uint node, size_t bytes) { change(node, -static_cast<ssize_t>(bytes)); }

  // Adds nothing if the value would pass the limit.
  bool try_add(uint node, size_t bytes, size_t limit);

  // Reads every node's cache line. It may miss a step that is being passed on at that moment.
  size_t value() const;
  size_t max_error() const { return _part_count * StepBytes; } // Of the estimate.

  // Reads only the total, and so is off by up to a step for each node.
  size_t estimate() const { return static_cast<size_t>(MAX2<ssize_t>(0, Atomic::load(&_total.bytes))); }

  // No other thread may be using the counter.
  void reset();
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENNODECOUNTER_HPP
