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
  Retained,
  Promoting, // Retained data during a major collection.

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

  // What the public map says of the chunk's memory.
  enum class Visibility : uint8_t { Fresh, Global, Local };

  HeapWord* _bottom;
  HeapWord* _top;
  NumaGenChunk* _next;
  JavaThread* _owner;
  HeapWord* _entrant;
  uint _span;
  volatile uint _pins; // Outlasts the chunk's use, since a full pause frees a chunk and takes it again.
  uint16_t _node;
  uint16_t _destination;
  uint16_t _scanned_words;
  uint8_t _age;
  volatile uint8_t _referring_cards;
  bool _is_popular;
  bool _is_large;
  bool _was_old;
  bool _is_sampled;
  bool _is_kept;
  volatile bool _is_claimed;
  Visibility _visibility; // Outlasts the chunk's use, which spares the next one from writing the map.

public:
  HeapWord* bottom() const { return _bottom; }
  HeapWord* end() const { return _bottom + _span * NumaGenChunkWords; }
  MemRegion range() const { return MemRegion(bottom(), end()); }
  size_t span() const { return _span; }
  uint node() const { return _node; }
  bool is_large() const { return _is_large; }

  // The node that a young pause copies its objects to. That is another if their users are there, or if
  // the chunk was borrowed because that node had none. It does not change during a trace.
  uint destination() const { return _destination; }
  bool is_leaving() const { return _destination != _node; }
  void set_destination(uint node) { _destination = checked_cast<uint16_t>(node); }

  // True for the one worker of a young pause that may copy the large object.
  bool try_claim() { return !Atomic::cmpxchg(&_is_claimed, false, true, memory_order_relaxed); }

  // A chunk of small objects is claimed for old data if one of them finds no room, and stays.
  void set_failed() { Atomic::store(&_is_claimed, true); }
  bool has_failed() const { return !is_large() && Atomic::load(&_is_claimed); }

  // Each pause reads all old cards that refer to a young large object. So many make it popular, from the next pause on.
  static const uint8_t PopularCards = 16;
  bool is_popular() const { return _is_popular; }

  // Workers may lose each other's counts. The test keeps the cache line shared.
  void count_referring_card() {
    const uint8_t cards = Atomic::load(&_referring_cards);
    if (cards < PopularCards) {
      Atomic::store(&_referring_cards, static_cast<uint8_t>(cards + 1));
    }
  }

  void count_as_popular() { Atomic::store(&_referring_cards, PopularCards); }

  void judge_popularity() {
    _is_popular = _referring_cards >= PopularCards;
    _referring_cards = 0;
  }

  // Whether a thread has been seen using its present contents.
  bool is_sampled() const { return _is_sampled; }
  void set_sampled() { _is_sampled = true; }

  // Whether it is among the NumaGenKeptChunks.
  bool is_kept() const { return _is_kept; }
  void set_kept(bool is_kept) { _is_kept = is_kept; }

  // An old chunk that this pause evacuates passes for a young one, but its objects stay old.
  bool was_old() const { return _was_old; }

  // The object that covers the bottom of an old chunk or a tail, if it starts in an earlier chunk. Otherwise null.
  HeapWord* entrant() const { return _entrant; }

  // How much of this one chunk, or tail, held old objects with references when the last pause ended.
  // Dirty cards are scanned only there, since a young pause adds to old chunks while it scans them.
  size_t scanned_words() const { return _scanned_words; }

  // Null for a chunk of the global heap.
  JavaThread* owner() const { return _owner; }

  // The number of collections that a large object has survived in its generation. One for a chunk of survivors.
  uint age() const { return _age; }
  void increment_age() { _age += _age < max_jubyte ? 1 : 0; }

  // Native code is using an array of primitives that starts here, so pauses move no such array out of the chunk.
  // Pins change only outside safepoints.
  bool is_pinned() const { return Atomic::load(&_pins) != 0; }
  void pin() { Atomic::inc(&_pins, memory_order_relaxed); }
  void unpin() {
    assert(is_pinned(), "not pinned");
    Atomic::dec(&_pins, memory_order_relaxed);
  }

  // Replaces a dead large object by one that needs as many chunks.
  void reuse_for(size_t words) {
    assert(is_large() && numagen_chunks_for(words) == span(), "does not fit");
    _top = _bottom + words;
    _age = 0;
  }

  // A nursery does not maintain the top.
  HeapWord* top() const { return _top; }
  void set_top(HeapWord* top) {
    assert(bottom() <= top && top <= end(), "out of range");
    _top = top;
  }

  MemRegion used() const { return MemRegion(bottom(), top()); }
  size_t free_words() const { return pointer_delta(end(), top()); }

  // A large object that leaves more than a sixteenth of its chunks empty is worth moving in among others.
  bool is_wasteful() const { return free_words() > range().word_size() / 16; }

  HeapWord* allocate(size_t words) {
    if (words > free_words()) {
      return nullptr;
    }
    HeapWord* const result = _top;
    _top += words;
    return result;
  }

  // For several threads at once. The result is empty if there is no room for the minimum.
  MemRegion par_allocate(size_t min_words, size_t desired_words) {
    while (true) {
      HeapWord* const top = Atomic::load(&_top);
      const size_t words = MIN2(desired_words, pointer_delta(end(), top));
      if (words < min_words) {
        return MemRegion();
      }
      if (Atomic::cmpxchg(&_top, top, top + words, memory_order_relaxed) == top) {
        return MemRegion(top, words);
      }
    }
  }
};

static_assert(sizeof(NumaGenChunk) == DEFAULT_CACHE_LINE_SIZE, "a descriptor has outgrown its cache line");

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
