// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENRELEASEBATCH_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENRELEASEBATCH_HPP

#include "gc/numagen/memory/numaGenChunks.hpp"

// Releases adjacent chunks together, so that a pause's workers seldom meet at a pool's lock.
class NumaGenReleaseBatch : public StackObj {
  const bool _may_be_old;
  size_t _first = 0;
  size_t _count = 0;

  void flush() const {
    if (_count != 0) {
      NumaGenChunks::release(_first, _count, _may_be_old);
    }
  }

public:
  explicit NumaGenReleaseBatch(bool may_be_old) : _may_be_old(may_be_old) {}
  ~NumaGenReleaseBatch() { flush(); }
  NONCOPYABLE(NumaGenReleaseBatch);

  void add(size_t first, size_t count) {
    if (first != _first + _count) {
      flush();
      _first = first;
      _count = 0;
    }
    _count += count;
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENRELEASEBATCH_HPP
