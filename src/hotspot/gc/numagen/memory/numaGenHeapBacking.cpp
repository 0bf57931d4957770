// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHeapBacking.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/shared/gc_globals.hpp"
#include "runtime/os.hpp"

static MemRegion range_of_chunks(size_t first, size_t count) {
  return MemRegion(NumaGenChunks::bottom_of(first), count * NumaGenChunkWords);
}

static char* base_of(MemRegion range) {
  return reinterpret_cast<char*>(range.start());
}

bool NumaGenHeapBacking::commit(size_t first, size_t count) {
  const MemRegion range = range_of_chunks(first, count);
  bool success = _has_explicit_pages || os::commit_memory(base_of(range), range.byte_size(), _page_bytes, false);
  NumaGenTables::parts_do(
      range, [&](char* start, size_t bytes) { success = success && os::commit_memory(start, bytes, false); });
  return success;
}

void NumaGenHeapBacking::uncommit(size_t first, size_t count) {
  const MemRegion range = range_of_chunks(first, count);
  if (!_has_explicit_pages) {
    os::uncommit_memory(base_of(range), range.byte_size());
  }
  NumaGenTables::parts_do(range, [](char* start, size_t bytes) { os::uncommit_memory(start, bytes); });
}

void NumaGenHeapBacking::bind(size_t first, size_t count, uint node) {
  const MemRegion range = range_of_chunks(first, count);
  NumaGenNuma::bind(range.start(), range.byte_size(), node);
  NumaGenTables::parts_do(range, [&](char* start, size_t bytes) { NumaGenNuma::bind(start, bytes, node); });
}

void NumaGenHeapBacking::place(size_t first, size_t count, uint node, bool is_filled) {
  const MemRegion range = range_of_chunks(first, count);
  NumaGenNuma::place(range.start(), range.byte_size(), node, _has_explicit_pages, is_filled);
  if (AlwaysPreTouch && NumaGenNuma::can_touch_for(node)) {
    touch(first, count);
    // Otherwise the first pauses to mark or tenure here would take the faults.
    NumaGenTables::parts_do(range, [](char* start, size_t bytes) { os::pretouch_memory(start, start + bytes); });
  }
}

// The kernel keeps locked pages as they are, so the tables have to be right whether or not they become zero.
void NumaGenHeapBacking::drop(size_t first, size_t count) {
  const MemRegion range = range_of_chunks(first, count);
  NumaGenChunks::forget_visibility(first, count);
  if (!_has_explicit_pages) {
    os::disclaim_memory(base_of(range), range.byte_size());
  }
  NumaGenTables::parts_do(range, os::disclaim_memory);
}

void NumaGenHeapBacking::touch(size_t first, size_t count) {
  os::pretouch_memory(NumaGenChunks::bottom_of(first), NumaGenChunks::bottom_of(first + count), _page_bytes);
}

bool NumaGenHeapBacking::can_change_node() const {
  return !_has_explicit_pages || NumaGenNuma::binds() || NumaGenNuma::node_count() == 1;
}
