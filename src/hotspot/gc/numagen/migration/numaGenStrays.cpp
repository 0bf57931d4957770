// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/migration/numaGenStrays.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "logging/log.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/os.hpp"

// The kernel finds so many in some tens of microseconds.
static const int MaxPagesPerLook = 128;

// Samples come in the order of their nodes, so any of them may have to make way.
void NumaGenStrays::note(size_t index) {
  const size_t offset = static_cast<size_t>(os::random()) % NumaGenChunkWords;
  void* const page = align_down(NumaGenChunks::bottom_of(index) + offset, os::vm_page_size());
  const int position = ++_noted <= MaxPagesPerLook ? _noted - 1 : os::random() % _noted;
  if (position < MaxPagesPerLook) {
    _pages.at_put_grow(position, page);
  }
}

// A stray's neighbours were touched at about the same time, so its whole stride goes.
void NumaGenStrays::call_home(NumaGenPageMover* mover) {
  // Where pages cannot be bound, the homes follow the pages instead.
  if (NumaGenNuma::can_locate_pages() && !NumaGenChunks::learns_homes() && mover->is_idle()) {
    ResourceMark rm;
    const NumaGenChunkPools* const pools = NumaGenChunks::pools();
    const size_t stride_bytes = pools->stride_chunks() * NumaGenChunkBytes;
    GrowableArray<size_t> strides;
    GrowableArray<size_t> room_by_node;
    NumaGenNuma::nodes_of_pages_do(_pages, [&](void* page, uint node) {
      const size_t first = align_down(NumaGenChunks::index_of(page), pools->stride_chunks());
      const uint home = pools->home(first);
      if (home == node || home == NumaGenChunkPools::NoNode || !strides.append_if_missing(first)) {
        return;
      }
      size_t& room = room_by_node.at_grow(checked_cast<int>(home), SIZE_MAX);
      room = room == SIZE_MAX ? NumaGenNuma::free_bytes(home, 0) : room;
      if (room >= stride_bytes) {
        log_debug(gc, numa)("Migration calls %zuK back from node %d to node %d, which has room for %zuK",
                            stride_bytes / K, NumaGenNuma::topology().id_of(node), NumaGenNuma::topology().id_of(home),
                            room / K);
        room -= stride_bytes;
        mover->restore(first, pools->stride_chunks());
      }
    });
  }
  _pages.clear();
  _noted = 0;
}
