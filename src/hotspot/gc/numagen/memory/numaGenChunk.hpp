// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNK_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNK_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "memory/memRegion.hpp"
#include "runtime/atomic.hpp"

class JavaThread;

enum class NumaGenChunkKind : uint8_t {
  Free,
  LargeTail, // Continues a large object, whose first chunk has the kind of the whole.

  // In a local heap. Only these hold private objects. Their public ones are young.
  Nursery,
  OldData,
  Promoting, // Old data during a major collection.

  // In the global heap.
  Young,
  Survivor, // To-space during a young pause, and Young after it.
  Old
};

inline bool numagen_is_local(NumaGenChunkKind kind) {
  return kind >= NumaGenChunkKind::Nursery && kind <= NumaGenChunkKind::Promoting;
}

// Describes one chunk, or all chunks of a large object. It fills a cache line,
// since neighbours belong to different threads.
class alignas(DEFAULT_CACHE_LINE_SIZE) NumaGenChunk {
  friend class NumaGenChunkList;
  friend class NumaGenChunks;

  HeapWord* _bottom;
  HeapWord* _top;
  NumaGenChunk* _next;
  JavaThread* _owner;
  size_t _span;
  uint _node;
  uint _age;
  uint _cycles;
  volatile uint _pins; // Outlasts the chunk's use, since a full pause frees a chunk and takes it again.
  bool _is_large;
  bool _is_packed;
  bool _is_closed;
  bool _is_all_public; // Outlasts the chunk's use, which spares the next one from setting the bits.

public:
  HeapWord* bottom() const { return _bottom; }
  HeapWord* end() const { return _bottom + _span * NumaGenChunkWords; }
  MemRegion range() const { return MemRegion(bottom(), end()); }
  size_t span() const { return _span; }
  uint node() const { return _node; }
  bool is_large() const { return _is_large; }

  // An old chunk of large arrays of primitives. Each starts on a card, and may go on in the next chunk,
  // which is then packed too. Dead ones are not removed, so the chunk cannot be parsed.
  bool is_packed() const { return _is_packed; }

  // Null for a chunk of the global heap.
  JavaThread* owner() const { return _owner; }

  // The number of collections that a large object has survived in its generation. One for a chunk of survivors.
  uint age() const { return _age; }
  void increment_age() { _age++; }

  // The number of concurrent cycles that have kept it since it joined the global heap.
  uint cycles() const { return _cycles; }
  void count_cycle() { _cycles++; }

  // Native code is using an array of primitives that starts here, so pauses move no such array out of the chunk.
  // Pins change only outside safepoints.
  bool is_pinned() const { return Atomic::load(&_pins) != 0; }
  void pin() { Atomic::inc(&_pins, memory_order_relaxed); }
  void unpin() {
    assert(is_pinned(), "not pinned");
    Atomic::dec(&_pins, memory_order_relaxed);
  }

  // Nothing more will be put in the chunk, so its unused end is as good as taken.
  void close() { _is_closed = true; }
  size_t taken_bytes() const { return (_is_large || _is_closed ? range() : used()).byte_size(); }

  // Replaces a dead large object by one that needs as many chunks.
  void reuse_for(size_t words) {
    assert(is_large() && numagen_chunks_for(words) == span(), "does not fit");
    _top = _bottom + words;
    _age = 0;
  }

  // A nursery does not maintain the top, so a young chunk's is unreliable.
  HeapWord* top() const { return _top; }
  void set_top(HeapWord* top) {
    assert(bottom() <= top && top <= end(), "out of range");
    _top = top;
  }

  MemRegion used() const { return MemRegion(bottom(), top()); }
  size_t free_words() const { return pointer_delta(end(), top()); }

  HeapWord* allocate(size_t words) {
    if (words > free_words()) {
      return nullptr;
    }
    HeapWord* const result = _top;
    _top += words;
    return result;
  }
};

// A stack of chunks that belongs to one thread. A chunk is on at most one.
class NumaGenChunkList {
  NumaGenChunk* _first = nullptr;
  size_t _length = 0;

public:
  bool is_empty() const { return _first == nullptr; }
  size_t length() const { return _length; }
  NumaGenChunk* first() const { return _first; }

  void push(NumaGenChunk* chunk) {
    chunk->_next = _first;
    _first = chunk;
    _length++;
  }

  // Null if the list is empty.
  NumaGenChunk* pop() {
    NumaGenChunk* const chunk = _first;
    if (chunk != nullptr) {
      _first = chunk->_next;
      _length--;
    }
    return chunk;
  }

  template <typename Function>
  void for_each(Function function) const {
    for (NumaGenChunk* chunk = _first; chunk != nullptr; chunk = chunk->_next) {
      function(chunk);
    }
  }

  // Empties the list first, so the function may push chunks back.
  template <typename Function>
  void drain(Function function) {
    NumaGenChunkList chunks = *this;
    *this = NumaGenChunkList();
    while (!chunks.is_empty()) {
      function(chunks.pop());
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNK_HPP
