// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/numa/numaGenPageCensus.hpp"
#include "runtime/os.hpp"

NumaGenPageCensus::NumaGenPageCensus(const GrowableArrayView<MemRegion>& ranges, size_t max_pages) {
  size_t total = 0;
  for (const MemRegion& range : ranges) {
    total += range.byte_size();
  }

  // An odd number of pages, or every sample could fall on the same part of its chunk.
  const size_t page_size = os::vm_page_size();
  const size_t stride = (total / page_size / max_pages | 1) * page_size;
  GrowableArray<void*> pages;
  size_t offset = 0;
  for (const MemRegion& range : ranges) {
    for (; offset < range.byte_size(); offset += stride) {
      pages.append(align_down(range.start() + offset / HeapWordSize, page_size));
    }
    offset -= range.byte_size();
  }

  int* const node_ids = NEW_RESOURCE_ARRAY(int, pages.length());
  NumaGenNuma::find_pages(pages, node_ids);
  for (int i = 0; i < pages.length(); i++) {
    if (node_ids[i] >= 0) {
      _bytes.at_grow(node_ids[i], 0) += MIN2(stride, total);
    }
    total -= MIN2(stride, total);
  }
}

size_t NumaGenPageCensus::resident_bytes() const {
  size_t total = 0;
  for_each([&](int node_id, size_t bytes) { total += bytes; });
  return total;
}
