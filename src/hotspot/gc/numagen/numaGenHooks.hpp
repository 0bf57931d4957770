// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMAGENHOOKS_HPP
#define SHARE_GC_NUMAGEN_NUMAGENHOOKS_HPP

#include "gc/shared/gc_globals.hpp"
#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

class JavaThread;
class Klass;
class ScopeValue;
template <typename E>
class GrowableArray;

// Everything that the rest of HotSpot calls by name. Most are places where the
// runtime passes a reference between threads without going through a barrier.
class NumaGenHooks : AllStatic {
public:
  // The object, which may be null, is about to be written into another thread's frames.
  static void publish(oop obj);

  // The object is about to become one of the receiver's JNI local references.
  static void hand_to_thread(oop obj, JavaThread* receiver);

  // Scalar-replaced objects of the deoptee's frame were allocated, and are about to be filled in.
  static void objects_reallocated(GrowableArray<ScopeValue*>* objects, JavaThread* deoptee);

  // Memory for a stack chunk of the continuation. Null means that the thread's TLAB serves as well. It never blocks.
  static HeapWord* allocate_stack_chunk(oop continuation, size_t words);

  // Frames of at most this many words were copied to the top of the chunk.
  static void frames_frozen(stackChunkOop chunk, int words);

  // Replaces the entries of C2's slow paths of allocation by stubs that fall back on them.
  static void add_refill_stubs(address* new_instance, address* new_array, address* new_array_nozero);

  // C2's code has found its TLAB too short. If this returns true, the thread's VM result is the new array.
  static bool new_array_in_next_gap(Klass* klass, int length, JavaThread* current);

  // A program or a tool has made a handle through which it will learn of an object's death.
  static void weak_handle_created();

  // Native code is about to use the string's array, which only the string keeps alive.
  static void string_pinned(oop string);

  // With what lies in the thread's buffer in old memory. The thread may be running.
  static jlong allocated_bytes(JavaThread* thread);

  static void send_statistics_event();

  static bool is_old(oop obj);
};

#endif // SHARE_GC_NUMAGEN_NUMAGENHOOKS_HPP
