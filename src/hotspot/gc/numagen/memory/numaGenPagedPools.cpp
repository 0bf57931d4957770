// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenPagedPools.hpp"
#include "gc/numagen/numa/numaGenTopology.hpp"
#include "runtime/atomic.hpp"
#include "utilities/bitMap.inline.hpp"

// The chunks are out of the pool meanwhile, so that no one uncommits them.
bool NumaGenPagedPools::try_touch_on(uint node, size_t wanted, size_t max_count) {
  Pool* const pool = _pools[node];
  size_t first = NoChunk;
  size_t count = 1;
  {
    NumaGenLocker locker(&pool->lock);
    if (pool->free_chunks >= wanted + pool->untouched) {
      return false;
    }
    if (pool->untouched != 0) {
      size_t& granule = pool->lowest_untouched;
      while (_granules[granule].home != node || _granules[granule].touched_end == end_chunk(granule)) {
        granule++;
        pool->searched_granules++;
      }
      first = _granules[granule].touched_end;
      count = pool->free.find_first_clear_bit(first, MIN2(first + max_count, end_chunk(granule))) - first;
      // Another thread may still be holding a granule that it has adopted.
      if (count == 0) {
        return false;
      }
      set_free(first, count, false);
    }
  }
  first = first != NoChunk ? first : take_from_granules(node, count, Reach::Fresh);
  if (first == NoChunk) {
    return false;
  }
  make_ready(first, count);
  _backing->touch(first, count);
  put(first, count);
  return true;
}

bool NumaGenPagedPools::try_touch(size_t wanted, size_t max_count) {
  size_t demand = 0;
  for (uint node = 0; node < _topology.node_count(); node++) {
    demand += _pools[node]->demand;
  }
  for (uint node = 0; node < _topology.node_count() && demand != 0; node++) {
    if (try_touch_on(node, wanted * MIN2(_pools[node]->demand, demand) / demand, max_count)) {
      return true;
    }
  }
  return false;
}

void NumaGenPagedPools::forget_demand() {
  for (uint node = 0; node < _topology.node_count(); node++) {
    _pools[node]->demand = 0;
  }
}

// It takes no lock, since give_up() looks again.
void NumaGenPagedPools::find_surplus(size_t count, Granules* surplus) const {
  // Such memory would only lose its home.
  if (!_backing->can_change_node()) {
    return;
  }
  size_t committed = committed_chunks();
  for (size_t granule = _granule_count; granule-- > 0;) {
    if (_granules[granule].is_committed && committed >= count + chunks_in(granule) && is_unused(granule)) {
      surplus->append(granule);
      committed -= chunks_in(granule);
    }
  }
}

// The stride is out of the pool meanwhile, so that no one uses it.
bool NumaGenPagedPools::try_drop(size_t granule, size_t first) {
  const uint node = Atomic::load(&_granules[granule].home);
  if (node == NoNode) {
    return false;
  }
  {
    NumaGenLocker locker(&_pools[node]->lock);
    if (_granules[granule].home != node || !is_unused(granule)) {
      return false;
    }
    set_free(first, stride_chunks(), false);
  }
  _strides.drop(first);
  NumaGenLocker locker(&_pools[node]->lock);
  set_free(first, stride_chunks(), true);
  if (is_unused(granule)) {
    set_touched_end(granule, first);
  }
  return true;
}

void NumaGenPagedPools::try_uncommit(size_t granule) {
  AllLocker locker(this);
  bool is_empty = _granules[granule].is_committed && is_unused(granule);
  for (size_t first = first_chunk(granule); first < end_chunk(granule); first += stride_chunks()) {
    is_empty = is_empty && !_strides.has_pages(first);
  }
  if (!is_empty) {
    return;
  }
  if (_granules[granule].home != NoNode) {
    evict(granule);
  }
  _granules[granule].is_committed = false;
  Atomic::sub(&_committed_chunks, chunks_in(granule));
  _backing->uncommit(first_chunk(granule), chunks_in(granule));
}
