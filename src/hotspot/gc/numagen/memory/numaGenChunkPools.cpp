// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenChunkPools.hpp"
#include "gc/numagen/numa/numaGenTopology.hpp"
#include "runtime/atomic.hpp"
#include "utilities/bitMap.inline.hpp"

// Old chunks are opened only now and then, so what a pause has taken is expected again for about so many.
static const size_t PausesWithSameDemand = 8;

NumaGenChunkPools::AllLocker::AllLocker(const NumaGenChunkPools* pools) : _pools(pools) {
  NumaGenSharedWrites::count(NumaGenSharedWrites::AllPools);
  for (uint node = 0; node < _pools->_topology.node_count(); node++) {
    _pools->_pools[node]->lock.lock();
  }
}

NumaGenChunkPools::AllLocker::~AllLocker() {
  for (uint node = 0; node < _pools->_topology.node_count(); node++) {
    _pools->_pools[node]->lock.unlock();
  }
}

NumaGenChunkPools::NumaGenChunkPools(const NumaGenTopology& topology, NumaGenBacking* backing, size_t chunk_count,
                                     size_t granule_chunks, size_t stride_chunks)
  : _topology(topology),
    _backing(backing),
    _chunk_count(chunk_count),
    _granule_chunks(granule_chunks),
    _granule_count((chunk_count + granule_chunks - 1) / granule_chunks),
    _pools(NEW_C_HEAP_ARRAY(Pool*, topology.node_count(), mtGC)),
    _granules(NEW_C_HEAP_ARRAY(Granule, _granule_count, mtGC)),
    _strides(backing, chunk_count, stride_chunks) {
  assert(granule_chunks % stride_chunks == 0, "granules hold whole strides");
  for (uint node = 0; node < topology.node_count(); node++) {
    _pools[node] = new Pool(chunk_count);
  }
  for (size_t granule = 0; granule < _granule_count; granule++) {
    _granules[granule] = {NoNode, false, end_chunk(granule)};
  }
}

NumaGenChunkPools::~NumaGenChunkPools() {
  for (uint node = 0; node < _topology.node_count(); node++) {
    delete _pools[node];
  }
  FREE_C_HEAP_ARRAY(Pool*, _pools);
  FREE_C_HEAP_ARRAY(Granule, _granules);
}

bool NumaGenChunkPools::is_unused(size_t granule) const {
  const uint node = Atomic::load(&_granules[granule].home);
  return node == NoNode ||
         _pools[node]->free.find_first_clear_bit(first_chunk(granule), end_chunk(granule)) == end_chunk(granule);
}

// The caller holds the lock of its home.
void NumaGenChunkPools::set_touched_end(size_t granule, size_t end) {
  Pool* const pool = _pools[_granules[granule].home];
  pool->untouched = pool->untouched + _granules[granule].touched_end - end;
  if (end < _granules[granule].touched_end) {
    pool->lowest_untouched = MIN2(pool->lowest_untouched, granule);
  }
  _granules[granule].touched_end = end;
}

// The caller holds the locks of all homes concerned.
void NumaGenChunkPools::set_free(size_t first, size_t count, bool is_free) {
  for (size_t chunk = first; chunk < first + count; chunk++) {
    Pool* const pool = _pools[home(chunk)];
    assert(pool->free.at(chunk) != is_free, "chunk %zu is %s", chunk, is_free ? "free" : "in use");
    pool->free.at_put(chunk, is_free);
    if (is_free) {
      pool->free_chunks++;
      pool->lowest = MIN2(pool->lowest, chunk);
      pool->lowest_middle = chunk < pool->middle ? pool->lowest_middle : MIN2(pool->lowest_middle, chunk);
      pool->highest_end = MAX2(pool->highest_end, chunk + 1);
    } else {
      pool->free_chunks--;
      const size_t granule = chunk / _granule_chunks;
      set_touched_end(granule, MAX2(_granules[granule].touched_end, chunk + 1));
    }
  }
}

// Outside pauses, the home of a chunk in use does not change.
void NumaGenChunkPools::lock_and_set_free(size_t first, size_t count, bool is_free) {
  for (size_t chunk = first; chunk < first + count;) {
    const size_t end = MIN2(end_chunk(chunk / _granule_chunks), first + count);
    NumaGenLocker locker(&_pools[home(chunk)]->lock);
    set_free(chunk, end - chunk, is_free);
    chunk = end;
  }
}

// The granule has no free chunk before or after.
void NumaGenChunkPools::set_home(size_t granule, uint node) {
  assert((_granules[granule].home == NoNode) != (node == NoNode), "must gain or lose its home");
  if (node == NoNode) {
    set_touched_end(granule, end_chunk(granule));
  }
  _granules[granule].home = node;
  if (node == NoNode) {
    _homed_chunks -= chunks_in(granule);
  } else {
    _homed_chunks += chunks_in(granule);
    set_touched_end(granule, first_chunk(granule));
    Atomic::store(&_limit, MAX2(limit(), end_chunk(granule)));
  }
}

// It needs no lock, since no one else uses a granule that has just got its home.
bool NumaGenChunkPools::back_with_memory(size_t granule) {
  if (!_granules[granule].is_committed) {
    if (!_backing->commit(first_chunk(granule), chunks_in(granule))) {
      return false;
    }
    _granules[granule].is_committed = true;
    Atomic::add(&_committed_chunks, chunks_in(granule));
  }
  _backing->bind(first_chunk(granule), chunks_in(granule), _granules[granule].home);
  for (size_t first = first_chunk(granule); first < end_chunk(granule); first += stride_chunks()) {
    _strides.outdate(first);
  }
  return true;
}

// Takes an unused granule's home away.
void NumaGenChunkPools::evict(size_t granule) {
  set_free(first_chunk(granule), chunks_in(granule), false);
  set_home(granule, NoNode);
}

static size_t find_set_run(const BitMap& bits, size_t from, size_t limit, size_t count) {
  for (size_t start = bits.find_first_set_bit(from, limit); start + count <= limit;) {
    const size_t end = bits.find_first_clear_bit(start, start + count);
    if (end == start + count) {
      return start;
    }
    start = bits.find_first_set_bit(end, limit);
  }
  return NumaGenChunkPools::NoChunk;
}

// The searches return their limit if they find nothing.
static size_t find_last_set_run(const BitMap& bits, size_t from, size_t limit, size_t count) {
  for (size_t last = bits.find_last_set_bit(from, limit); last < limit && from + count <= last + 1;) {
    const size_t start = last + 1 - count;
    limit = bits.find_last_clear_bit(start, last + 1);
    if (limit == last + 1) {
      return start;
    }
    last = bits.find_last_set_bit(from, limit);
  }
  return NumaGenChunkPools::NoChunk;
}

size_t NumaGenChunkPools::take_from_pool(uint node, size_t count, Zone zone) {
  Pool* const pool = _pools[node];
  NumaGenLocker locker(&pool->lock);
  pool->demand += count;
  pool->low_taken += zone == Zone::Low ? count : 0;
  if (pool->free_chunks < count) {
    return NoChunk;
  }
  pool->lowest = pool->free.find_first_set_bit(pool->lowest, pool->highest_end);
  pool->highest_end = pool->free.find_last_set_bit(pool->lowest, pool->highest_end) + 1;
  size_t from = pool->lowest;
  if (zone == Zone::Middle) {
    from = pool->free.find_first_set_bit(clamp(pool->lowest_middle, from, pool->highest_end), pool->highest_end);
    pool->lowest_middle = MAX2(pool->middle, from);
  }
  const size_t first =
      (zone == Zone::High ? find_last_set_run : find_set_run)(pool->free, from, pool->highest_end, count);
  if (first != NoChunk) {
    set_free(first, count, false);
  }
  return first;
}

// Only chunks that have been touched are kept, so the pause takes no page faults there.
void NumaGenChunkPools::lay_out_zones() {
  for (uint node = 0; node < _topology.node_count(); node++) {
    Pool* const pool = _pools[node];
    NumaGenLocker locker(&pool->lock);
    pool->low_demand = MAX2(pool->low_taken, pool->low_demand - pool->low_demand / PausesWithSameDemand);
    pool->low_taken = 0;
    size_t left = MIN2(pool->low_demand, pool->free_chunks - MIN2(pool->free_chunks, pool->untouched));
    for (pool->middle = 0; left > 0;) {
      const size_t start = pool->free.find_first_set_bit(MAX2(pool->middle, pool->lowest));
      pool->middle = pool->free.find_first_clear_bit(start, start + left);
      left -= pool->middle - start;
    }
    pool->lowest_middle = pool->middle;
  }
}

// Finds a run among the node's free chunks, the homeless ones, and what else is within reach.
size_t NumaGenChunkPools::find_run(uint node, size_t count, Reach reach) const {
  size_t start = 0;
  for (size_t granule = 0; granule < _granule_count; granule++) {
    const uint owner = _granules[granule].home;
    const size_t end = end_chunk(granule);
    if (owner != NoNode) {
      const bool is_within_reach = (owner == node && reach != Reach::Fresh) || reach == Reach::Any ||
                                   (reach == Reach::Unused && is_unused(granule));
      if (!is_within_reach) {
        start = end;
        continue;
      }
      const BitMap& free = _pools[owner]->free;
      start = reach == Reach::Middle ? clamp(_pools[node]->middle, start, end) : start;
      for (size_t used = free.find_first_clear_bit(MAX2(start, first_chunk(granule)), end);
           used < end && used < start + count; used = free.find_first_clear_bit(start, end)) {
        start = free.find_first_set_bit(used, end);
      }
    }
    if (start + count <= end) {
      return start;
    }
  }
  return NoChunk;
}

// Takes a run, and the whole of each granule that the node adopts for it. Those have no memory yet.
size_t NumaGenChunkPools::claim_run(uint node, size_t count, Reach reach, Granules* adopted) {
  AllLocker locker(this);
  const size_t first = find_run(node, count, reach);
  if (first == NoChunk) {
    return NoChunk;
  }
  for (size_t granule = first / _granule_chunks; first_chunk(granule) < first + count; granule++) {
    const uint owner = _granules[granule].home;
    if (owner != NoNode && owner != node && is_unused(granule) && _backing->can_change_node()) {
      evict(granule);
    }
    if (_granules[granule].home == NoNode) {
      set_home(granule, node);
      set_touched_end(granule, MIN2(first + count, end_chunk(granule)));
      adopted->append(granule);
    } else {
      const size_t start = MAX2(first, first_chunk(granule));
      set_free(start, MIN2(first + count, end_chunk(granule)) - start, false);
    }
  }
  return first;
}

// The system calls hold up only those of the node's threads that need a granule too.
size_t NumaGenChunkPools::take_from_granules(uint node, size_t count, Reach reach) {
  NumaGenLocker growing(&_pools[node]->growth_lock);
  Granules adopted;
  const size_t first = claim_run(node, count, reach, &adopted);
  if (adopted.is_empty()) {
    return first;
  }
  const size_t held_end = MAX2(first + count, end_chunk(adopted.last()));
  bool is_backed = true;
  for (const size_t granule : adopted) {
    is_backed = back_with_memory(granule) && is_backed;
  }
  if (is_backed) {
    put(first + count, held_end - first - count);
    return first;
  }
  AllLocker locker(this);
  for (const size_t granule : adopted) {
    if (!_granules[granule].is_committed) {
      set_home(granule, NoNode);
    }
  }
  for (size_t chunk = first; chunk < held_end; chunk++) {
    set_free(chunk, home(chunk) == NoNode ? 0 : 1, true);
  }
  return NoChunk;
}

// The zone grows downwards if the fresh granule lies there, and over the whole pool if there is none.
size_t NumaGenChunkPools::grow_middle(uint node) {
  const size_t first = take_from_granules(node, 1, Reach::Middle);
  Pool* const pool = _pools[node];
  NumaGenLocker locker(&pool->lock);
  if (first == NoChunk || first < pool->middle) {
    pool->middle = pool->lowest_middle = first == NoChunk ? 0 : first;
  }
  return first;
}

size_t NumaGenChunkPools::take_remote(uint node, size_t count, Zone zone) {
  // Another node may be about to put the last granule's chunks in its pool.
  for (uint other = 0; other < _topology.node_count(); other++) {
    NumaGenLocker has_grown(&_pools[other]->growth_lock);
  }
  for (uint rank = 1; rank < _topology.node_count(); rank++) {
    const uint other = _topology.nearest(node, rank);
    size_t first = take_from_pool(other, count, zone);
    first = first == NoChunk && zone == Zone::Middle ? take_from_pool(other, count, Zone::Low) : first;
    if (first != NoChunk) {
      return first;
    }
  }
  return take_from_granules(node, count, Reach::Any);
}

size_t NumaGenChunkPools::take_anywhere(uint node, size_t count, Zone zone) {
  assert(zone != Zone::Middle || count == 1, "runs belong elsewhere");
  size_t first = take_from_pool(node, count, zone);
  if (first == NoChunk && zone == Zone::Middle) {
    first = grow_middle(node);
  }
  if (first == NoChunk) {
    first = take_from_granules(node, count, Reach::Homeless);
  }
  if (first != NoChunk || _topology.node_count() == 1) {
    return first;
  }
  if (_backing->can_change_node()) {
    first = take_from_granules(node, count, Reach::Unused);
  }
  if (first == NoChunk) {
    first = take_remote(node, count, zone);
    Atomic::add(&_pools[node]->remote_chunks, first == NoChunk ? 0 : count);
  }
  return first;
}

void NumaGenChunkPools::make_ready(size_t first, size_t count) {
  for (size_t chunk = first; chunk < first + count; chunk = _strides.start_of(chunk) + stride_chunks()) {
    // An object need not fill its last chunk.
    const bool is_filled = chunk == _strides.start_of(chunk) && chunk + stride_chunks() < first + count;
    _strides.make_ready(chunk, home(chunk), is_filled);
  }
}

size_t NumaGenChunkPools::take(uint node, size_t count, Zone zone) {
  const size_t first = take_anywhere(node, count, zone);
  if (first != NoChunk) {
    make_ready(first, count);
  }
  return first;
}

void NumaGenChunkPools::take_at(size_t first, size_t count) {
  lock_and_set_free(first, count, false);
  make_ready(first, count);
}

size_t NumaGenChunkPools::remote_chunks() const {
  size_t total = 0;
  for (uint node = 0; node < _topology.node_count(); node++) {
    total += remote_chunks(node);
  }
  return total;
}

size_t NumaGenChunkPools::take_after(size_t chunk, size_t max_count) {
  Pool* const pool = _pools[home(chunk)];
  const size_t first = chunk + 1;
  size_t count = 0;
  {
    NumaGenLocker locker(&pool->lock);
    count = pool->free.find_first_clear_bit(first, MIN2(first + max_count, _chunk_count)) - first;
    set_free(first, count, false);
    pool->low_taken += count;
  }
  make_ready(first, count);
  return count;
}

size_t NumaGenChunkPools::adoptable_by(uint node) const {
  size_t chunks = 0;
  for (size_t granule = 0; granule < _granule_count; granule++) {
    const uint owner = _granules[granule].home;
    if (owner == NoNode || (owner != node && _backing->can_change_node() && is_unused(granule))) {
      chunks += chunks_in(granule);
    }
  }
  return chunks;
}

size_t NumaGenChunkPools::used_chunks() const {
  size_t used = _homed_chunks;
  for (uint node = 0; node < _topology.node_count(); node++) {
    used -= _pools[node]->free_chunks;
  }
  return used;
}

bool NumaGenChunkPools::commit_initial(size_t count) {
  assert(committed_chunks() == 0 && count > 0, "at start-up only");
  const size_t last = (count - 1) / _granule_chunks;
  if (!_backing->commit(0, end_chunk(last))) {
    return false;
  }
  for (size_t granule = 0; granule <= last; granule++) {
    _granules[granule].is_committed = true;
  }
  _committed_chunks = end_chunk(last);
  return true;
}

bool NumaGenChunkPools::try_settle(size_t granule, uint node) {
  AllLocker locker(this);
  set_home(granule, node);
  if (!back_with_memory(granule)) {
    set_home(granule, NoNode);
    return false;
  }
  set_free(first_chunk(granule), chunks_in(granule), true);
  return true;
}

void NumaGenChunkPools::correct_home(size_t chunk, uint node) {
  AllLocker locker(this);
  const size_t granule = chunk / _granule_chunks;
  Pool* const from = _pools[_granules[granule].home];
  const size_t touched_end = _granules[granule].touched_end;
  set_touched_end(granule, end_chunk(granule));
  _granules[granule].home = node;
  set_touched_end(granule, touched_end);
  for (size_t i = first_chunk(granule); i < end_chunk(granule); i++) {
    if (from->free.at(i)) {
      from->free.clear_bit(i);
      from->free_chunks--;
      set_free(i, 1, true);
    }
  }
}
