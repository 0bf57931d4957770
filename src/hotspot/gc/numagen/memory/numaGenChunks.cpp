// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenBirths.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHeapBacking.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/numa/numaGenFutureThreads.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/numa/numaGenPageCensus.hpp"
#include "memory/allocation.inline.hpp"
#include "memory/reservedSpace.hpp"
#include "memory/resourceArea.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/orderAccess.hpp"
#include "runtime/os.hpp"
#include "runtime/safepoint.hpp"
#include "utilities/powerOfTwo.hpp"

HeapWord* NumaGenChunks::_heap_start = nullptr;
size_t NumaGenChunks::_count = 0;
NumaGenChunk* NumaGenChunks::_chunks = nullptr;
NumaGenChunkKind* NumaGenChunks::_kinds = nullptr;
NumaGenPagedPools* NumaGenChunks::_pools = nullptr;
bool NumaGenChunks::_may_stray = false;
size_t NumaGenChunks::_page_bytes = 0;
bool NumaGenChunks::_has_explicit_pages = false;

bool NumaGenChunks::initialize(const ReservedSpace& heap, size_t initial_bytes) {
  _heap_start = reinterpret_cast<HeapWord*>(heap.base());
  _count = heap.size() / NumaGenChunkBytes;
  _page_bytes = heap.page_size();
  _has_explicit_pages = heap.special();
  NumaGenTables::initialize(MemRegion(_heap_start, _count * NumaGenChunkWords));

  // Fresh pages are zero, which describes a free chunk, and cost nothing until touched.
  _chunks = MmapArrayAllocator<NumaGenChunk>::allocate(_count, mtGC);
  _kinds = MmapArrayAllocator<NumaGenChunkKind>::allocate(_count, mtGC);
  NumaGenBirths::initialize(_count);

  const size_t stride_bytes = MAX2(NumaGenMinGranuleBytes, _page_bytes);
  const size_t granule_bytes = MAX2(stride_bytes, round_up_power_of_2(heap.size() / NumaGenMaxGranules));
  _pools = new NumaGenPagedPools(NumaGenNuma::topology(), new NumaGenHeapBacking(_page_bytes, _has_explicit_pages),
                                 _count, granule_bytes / NumaGenChunkBytes, stride_bytes / NumaGenChunkBytes);
  _may_stray = NumaGenNuma::can_locate_pages() && NumaGenNuma::placement().depends_on_thread() &&
               (!NumaGenNuma::binds() || heap.special());
  return _pools->commit_initial(initial_bytes / NumaGenChunkBytes);
}

void NumaGenChunks::settle_below(size_t index) {
  NumaGenFutureThreads threads;
  _pools->settle_below(index, [&]() { return NumaGenNuma::allocation_node(threads.next_node()); });
}

void NumaGenChunks::forget_visibility(size_t first, size_t count) {
  for (size_t index = first; index < first + count; index++) {
    if (at(index)->_visibility == NumaGenChunk::Visibility::Local) {
      set_visibility(index, 1, true);
    }
    at(index)->_visibility = NumaGenChunk::Visibility::Fresh;
  }
}

void NumaGenChunks::set_visibility(size_t first, size_t count, bool is_public) {
  using Visibility = NumaGenChunk::Visibility;
  for (size_t index = first; index < first + count; index++) {
    const MemRegion range(bottom_of(index), NumaGenChunkWords);
    if (!is_public) {
      NumaGenTables::public_map().make_cards_private(range);
    } else if (at(index)->_visibility == Visibility::Local) {
      NumaGenTables::public_map().publish_cards(range);
    } else if (at(index)->_visibility == Visibility::Fresh) {
      NumaGenTables::public_map().publish_fresh_cards(range);
    }
    at(index)->_visibility = is_public ? Visibility::Global : Visibility::Local;
  }
}

NumaGenChunk* NumaGenChunks::set_up(size_t first, size_t large_words, NumaGenChunkKind kind, JavaThread* owner) {
  assert(numagen_is_local(kind) == (owner != nullptr), "exactly the local chunks have an owner");
  NumaGenChunk* const chunk = at(first);
  chunk->_bottom = bottom_of(first);
  chunk->_top = chunk->_bottom + large_words;
  chunk->_owner = owner;
  chunk->_entrant = nullptr;
  chunk->_span = checked_cast<uint>(numagen_chunks_for(large_words));
  chunk->_node = checked_cast<uint16_t>(_pools->home(first));
  chunk->_destination = chunk->_node;
  chunk->_scanned_words = 0;
  chunk->_age = 0;
  chunk->_referring_cards = 0;
  chunk->_is_popular = false;
  chunk->_is_large = large_words != 0;
  chunk->_was_old = false;
  chunk->_is_claimed = false;
  // A full pause sets a large object's chunks up again where they are.
  chunk->_is_sampled = chunk->_is_sampled && large_words != 0 && kind_at(first) != NumaGenChunkKind::Free;

  NumaGenBirths::record(first);
  _kinds[first] = kind;
  for (size_t index = first + 1; index < first + chunk->span(); index++) {
    _kinds[index] = NumaGenChunkKind::LargeTail;
    at(index)->_entrant = chunk->_bottom;
  }
  set_visibility(first, chunk->span(), owner == nullptr);
  if (kind == NumaGenChunkKind::Old) {
    NumaGenTables::cards().clean(chunk->range());
  }
  return chunk;
}

NumaGenChunk* NumaGenChunks::take_large(uint node, size_t words, NumaGenChunkKind kind, JavaThread* owner) {
  using Zone = NumaGenChunkPools::Zone;
  const size_t count = numagen_chunks_for(words);
  node = NumaGenNuma::placeable_node(node);
  // What a pause gives back to threads counts too. Without binding, its first touch would misplace fresh memory.
  const bool is_copy = kind == NumaGenChunkKind::Old || SafepointSynchronize::is_at_safepoint();
  const size_t first = _pools->take(node, count, count > 1 ? Zone::High : (is_copy ? Zone::Low : Zone::Middle));
  if (first == NumaGenChunkPools::NoChunk) {
    return nullptr;
  }
  NumaGenChunk* const chunk = set_up(first, words, kind, owner);
  if (!chunk->is_large()) {
    chunk->set_destination(node);
  }
  return chunk;
}

static size_t free_bytes_found_on(uint node) {
  const size_t sampled_pages = 128;
  ResourceMark rm;
  GrowableArray<MemRegion> free;
  NumaGenChunks::indices_do(NumaGenChunkKind::Free, [&](size_t index) {
    if (NumaGenChunks::pools()->home(index) == node) {
      free.append(MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunkWords));
    }
  });
  return NumaGenPageCensus(free, sampled_pages).bytes_on(NumaGenNuma::topology().id_of(node));
}

// The kernel may be able to give the node less than the heap can.
size_t NumaGenChunks::room_on(uint node, size_t eden_bytes) {
  const size_t physical = NumaGenNuma::free_bytes(node, _has_explicit_pages ? _page_bytes : 0);
  size_t free = _pools->free_chunks(node) * NumaGenChunkBytes;
  // A full node's free chunks may have spilled to another, from where they cannot be called home.
  if (physical < free && NumaGenNuma::can_locate_pages()) {
    free = MIN2(free, free_bytes_found_on(node));
  }
  const size_t spare = MAX2(free, eden_bytes) - eden_bytes;
  return spare + MIN2(physical, _pools->adoptable_by(node) * NumaGenChunkBytes);
}

void NumaGenChunks::record_crossing(MemRegion object) {
  for (size_t index = index_of(object.start()) + 1; index <= index_of(object.last()); index++) {
    assert(kind_at(index) == NumaGenChunkKind::Old && !at(index)->is_large(), "only such chunks are entered");
    at(index)->_entrant = object.start();
  }
}

// Neighbours can be untied at once: each call writes one chunk's entrant, and only the end of the one before.
void NumaGenChunks::untie(size_t index, HeapWord* kept) {
  NumaGenChunk* const previous = at(index - 1);
  if (kept == nullptr) {
    previous->set_top(MAX2(previous->bottom(), at(index)->entrant()));
    previous->_scanned_words = checked_cast<uint16_t>(previous->used().word_size());
  }
  at(index)->_entrant = kept;
}

void NumaGenChunks::condemn_old(size_t index) {
  NumaGenChunk* const chunk = at(index);
  assert(kind_at(index) == NumaGenChunkKind::Old && !chunk->is_pinned(), "cannot be evacuated");
  NumaGenTables::cards().reset(chunk->range());
  for (size_t i = 0; i < chunk->span(); i++) {
    at(index + i)->_scanned_words = 0;
  }
  chunk->_was_old = true;
  chunk->_is_claimed = false;
  _kinds[index] = NumaGenChunkKind::Young;
}

void NumaGenChunks::open_to_scans(NumaGenChunk* chunk) {
  assert(kind_of(chunk) == NumaGenChunkKind::Old, "cannot be parsed");
  if (chunk->is_large() && cast_to_oop(chunk->bottom())->is_typeArray()) {
    return;
  }
  for (HeapWord* start = chunk->bottom(); start < chunk->top(); start += NumaGenChunkWords) {
    at(index_of(start))->_scanned_words =
        checked_cast<uint16_t>(MIN2(pointer_delta(chunk->top(), start), NumaGenChunkWords));
  }
}

// The kernel's balancer leaves explicit large pages alone.
void NumaGenChunks::renew(const NumaGenChunk* chunk) {
  for (size_t i = 0; i < chunk->span() && !_has_explicit_pages; i++) {
    const size_t index = index_of(chunk->bottom()) + i;
    NumaGenNuma::renew_if_strayed(bottom_of(index), NumaGenChunkBytes, _pools->home(index));
  }
}

void NumaGenChunks::release(NumaGenChunk* chunk) {
  release(chunk - _chunks, chunk->span(), kind_of(chunk) == NumaGenChunkKind::Old);
}

void NumaGenChunks::release(size_t first, size_t count, bool may_be_old) {
  if (may_be_old) {
    NumaGenTables::cards().reset(MemRegion(bottom_of(first), count * NumaGenChunkWords));
  }
  for (size_t index = first; index < first + count; index++) {
    at(index)->_owner = nullptr;
    at(index)->_scanned_words = 0;
    _kinds[index] = NumaGenChunkKind::Free;
  }
  _pools->put(first, count);
}

void NumaGenChunks::relabel(NumaGenChunk* chunk, NumaGenChunkKind kind) {
  assert(numagen_is_local(kind) == numagen_is_local(kind_of(chunk)), "use hand_over");
  assert(kind != NumaGenChunkKind::Old && kind_of(chunk) != NumaGenChunkKind::Old, "the cards would be wrong");
  // Most minors change nothing, and the table's cache lines are shared among threads.
  if (kind_of(chunk) != kind) {
    _kinds[chunk - _chunks] = kind;
  }
}

void NumaGenChunks::hand_over(NumaGenChunk* chunk) {
  assert(numagen_is_local(kind_of(chunk)), "not in a local heap");
  set_visibility(chunk - _chunks, chunk->span(), true);
  chunk->_top = chunk->is_large() ? chunk->top() : chunk->end();
  chunk->_owner = nullptr;
  chunk->_age = 0;
  NumaGenBirths::record(chunk - _chunks);
  _kinds[chunk - _chunks] = NumaGenChunkKind::Young;
  // The barrier now lets the thread share these objects. Whoever finds one must see that it is public.
  OrderAccess::storestore();
}

bool NumaGenChunks::try_retain(NumaGenChunk* chunk, NumaGenChunkKind kind) {
  assert(chunk->is_large(), "small objects are copied");
  if (Atomic::cmpxchg(&_kinds[chunk - _chunks], NumaGenChunkKind::Young, kind) != NumaGenChunkKind::Young) {
    return false;
  }
  if (kind == NumaGenChunkKind::Old) {
    NumaGenTables::cards().clean(chunk->range());
  }
  return true;
}

void NumaGenChunks::learn_homes() {
  assert_at_safepoint();
  if (!_may_stray) {
    return;
  }
  ResourceMark rm;
  GrowableArray<void*> pages;
  for (size_t first = 0; first < _pools->limit(); first += _pools->granule_chunks()) {
    if (_pools->is_ready(first)) {
      pages.append(bottom_of(first));
    }
  }
  NumaGenNuma::nodes_of_pages_do(pages, [&](void* page, uint node) {
    const size_t first = index_of(page);
    if (node != _pools->home(first)) {
      _pools->correct_home(first, node);
      for (size_t index = first; index < MIN2(first + _pools->granule_chunks(), _count); index++) {
        at(index)->set_destination(at(index)->is_leaving() ? at(index)->destination() : node);
        at(index)->_node = checked_cast<uint16_t>(node);
      }
    }
  });
}
