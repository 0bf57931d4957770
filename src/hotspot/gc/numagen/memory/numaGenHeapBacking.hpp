// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENHEAPBACKING_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENHEAPBACKING_HPP

#include "gc/numagen/memory/numaGenBacking.hpp"

// Real memory, for the heap and its side tables alike.
class NumaGenHeapBacking : public NumaGenBacking {
  const size_t _page_bytes;
  const bool _has_explicit_pages; // Such large pages come with the reservation, and are never given back.

public:
  NumaGenHeapBacking(size_t page_bytes, bool has_explicit_pages)
    : _page_bytes(page_bytes), _has_explicit_pages(has_explicit_pages) {}

  bool commit(size_t first, size_t count) override;
  void uncommit(size_t first, size_t count) override;
  void bind(size_t first, size_t count, uint node) override;
  void place(size_t first, size_t count, uint node, bool is_filled) override;
  void drop(size_t first, size_t count) override;
  void touch(size_t first, size_t count) override;
  bool can_change_node() const override;
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENHEAPBACKING_HPP
