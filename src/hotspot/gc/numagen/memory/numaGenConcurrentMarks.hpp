// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCONCURRENTMARKS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCONCURRENTMARKS_HPP

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "memory/allStatic.hpp"
#include "memory/padded.hpp"
#include "runtime/atomic.hpp"
#include "runtime/mutex.hpp"

// What a concurrent cycle has reached so far. Its marker and all threads' barriers write here.
//
// Only young public objects are marked. One is white until then, grey while it
// waits to be scanned, and black afterwards. No black object refers to a white
// one, because the barrier shades each value before it is stored.
class NumaGenConcurrentMarks : AllStatic {
  enum class Fate : uint8_t {
    Untouched,
    Condemned, // No object is added to it, and none has been marked.
    Reprieved, // Was condemned until one was marked.
    Spared,    // Has no marks, so it may be freed, and lose its memory, before the fates are cleared.
    Open       // Was not condemned, or has been spared, and has marks.
  };

  struct Grey {
    PlatformMutex lock;
    NumaGenTraceStack objects;
  };

  static volatile bool _is_armed;
  static volatile bool _is_marking;
  static const char* volatile _obstacle;
  static volatile Fate* _fates; // One for each chunk.
  static bool _has_fates;
  static PaddedEnd<Grey>* _grey; // One for each node.

  static volatile Fate* fate_of(const HeapWord* addr) { return &_fates[NumaGenChunks::index_of(addr)]; }
  static void push_grey(oop obj);

  template <typename Function>
  static void indices_do(Fate fate, Function function) {
    const size_t limit = NumaGenChunks::pools()->limit();
    for (size_t index = numagen_find_chunk(_fates, fate, 0, limit); index < limit;
         index = numagen_find_chunk(_fates, fate, index + 1, limit)) {
      function(index);
    }
  }

public:
  static void initialize();

  // Set before a handshake gives all threads the shading barrier. A thread that finds it clear may drop that barrier.
  static bool is_armed() { return Atomic::load(&_is_armed); }
  static void set_armed(bool is_armed) { Atomic::release_store_fence(&_is_armed, is_armed); }

  // Set only while every thread has that barrier. A handshake flushes the stores that missed a change.
  static bool is_marking() { return Atomic::load(&_is_marking); }
  static void set_marking(bool is_marking) { Atomic::release_store_fence(&_is_marking, is_marking); }

  // Any thread may give the cycle up while it is marking. The last handshake makes that known before anything is freed.
  static void abandon(const char* obstacle) {
    Atomic::cmpxchg(&_obstacle, static_cast<const char*>(nullptr), obstacle);
  }

  // The first reason that was given, or null.
  static const char* obstacle() { return Atomic::load(&_obstacle); }
  static bool is_abandoned() { return obstacle() != nullptr; }

  // Each will be freed, unless it is spared before marking or one of its objects is marked.
  static void condemn_young_chunks();

  // These call function(NumaGenChunk*), when marking is over.
  template <typename Function>
  static void condemned_do(Function function) {
    indices_do(Fate::Condemned, [&](size_t index) { function(NumaGenChunks::at(index)); });
  }

  template <typename Function>
  static void reprieved_do(Function function) {
    indices_do(Fate::Reprieved, [&](size_t index) { function(NumaGenChunks::at(index)); });
  }

  // Accepts null.
  static void spare(const HeapWord* addr) {
    if (addr != nullptr) {
      Atomic::store(fate_of(addr), Fate::Spared);
    }
  }

  // True if the object was there throughout, so that a complete cycle has marked it if it is reachable.
  static bool was_judged(oop obj) {
    const Fate fate = Atomic::load(fate_of(cast_from_oop<HeapWord*>(obj)));
    return fate == Fate::Condemned || fate == Fate::Reprieved;
  }

  static bool is_marked(oop obj) { return NumaGenTables::concurrent_marks().is_set(cast_from_oop<HeapWord*>(obj)); }

  // True if the caller finds the object white, and must see to its scanning. Accepts any reference.
  static bool try_mark(oop obj) {
    if (!NumaGenTables::is_object(obj)) {
      return false;
    }
    const NumaGenChunkKind kind = NumaGenChunks::kind_of(obj);
    if (kind == NumaGenChunkKind::Old || is_marked(obj) || (numagen_is_local(kind) && !NumaGenTables::is_public(obj))) {
      return false;
    }
    const HeapWord* const addr = cast_from_oop<HeapWord*>(obj);
    const Fate fate = Atomic::load(fate_of(addr));
    if (fate != Fate::Reprieved && fate != Fate::Open) {
      Atomic::store(fate_of(addr), fate == Fate::Condemned ? Fate::Reprieved : Fate::Open);
    }
    return NumaGenTables::concurrent_marks().try_set(addr, 1);
  }

  // Turns a white object grey, while marking is on. Accepts any reference.
  static void shade(oop obj) {
    if (is_marking() && try_mark(obj)) {
      push_grey(obj);
    }
  }

  // Moves the objects that others have shaded to the marker's stack. False if there were none.
  static bool take_grey(NumaGenTraceStack* stack);

  // Marks last until the next cycle begins or the next pause has collected.
  static void clear();
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCONCURRENTMARKS_HPP
