// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenLibnuma.hpp"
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
  size_t offset = 0;
  for (const MemRegion& range : ranges) {
    for (; offset < range.byte_size(); offset += stride) {
      const int id = NumaGenLibnuma::node_id_of_page(align_down(range.start() + offset / HeapWordSize, page_size));
      if (id >= 0) {
        _bytes.at_grow(id, 0) += MIN2(stride, total);
      }
      total -= MIN2(stride, total);
    }
    offset -= range.byte_size();
  }
}

size_t NumaGenPageCensus::resident_bytes() const {
  size_t total = 0;
  for_each([&](int node_id, size_t bytes) { total += bytes; });
  return total;
}
