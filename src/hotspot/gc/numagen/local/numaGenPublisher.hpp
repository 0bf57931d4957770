// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENPUBLISHER_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENPUBLISHER_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/profile/numaGenStoreSite.hpp"

// Makes private objects public, in place, along with all private objects that
// they reach. Nothing moves, blocks or recurses, so it can run in a leaf call
// and under any lock.
//
// As a closure it collects the values of the slots it is applied to. They are
// all public once it has been destroyed.
//
// The objects usually belong to the current thread. If not, their owner must be
// stopped, as it is in a handshake or a VM operation.
class NumaGenPublisher : public NumaGenFieldClosure<NumaGenPublisher> {
  class InlinedFields;

  static PlatformMutex* _foreign_lock;

  Thread* const _current;
  NumaGenTraceStack& _stack;
  const NumaGenStoreSite _site;
  JavaThread* _owner = nullptr;
  const Klass* _first_class = nullptr;
  size_t _objects = 0;
  size_t _words = 0;
  jlong _start_nanos = 0; // Zero unless this publication is timed.

  bool begin(oop first);
  void mark(oop obj);
  void mark_if_private(oop value);
  void finish();

public:
  static void initialize();

  explicit NumaGenPublisher(const NumaGenStoreSite& site = {}, Thread* current = Thread::current());
  ~NumaGenPublisher();
  NONCOPYABLE(NumaGenPublisher);

  // The value may be null or public. All private ones must have the same owner.
  void add(oop value);
  void add_referents_of(oop obj);

  void visit(oop* p);
  void visit(narrowOop* p);

  void add_elements(const void* elements, size_t length);

  static void publish(oop value) {
    if (NumaGenTables::is_private(value)) {
      NumaGenPublisher().add(value);
    }
  }

  // Entry points for generated code. The last arguments tell the escape profile where the store is.
  static void publish_from_c2(oopDesc* value, JavaThread* current, intptr_t* sp, address pc);
  static void publish_from_stub(oopDesc* value, JavaThread* current, intptr_t* stub_fp, address bcp);
  static void publish_from_array_copy(const void* elements, size_t length, intptr_t* stub_fp);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENPUBLISHER_HPP
