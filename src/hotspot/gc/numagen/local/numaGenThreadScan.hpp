// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENTHREADSCAN_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENTHREADSCAN_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/base/numaGenDeadline.hpp"
#include "utilities/growableArray.hpp"

class JavaThread;

// Shades the public objects that one thread's roots and private objects refer to.
// It runs in a handshake, since no barrier watches the stores into either.
class NumaGenThreadScan : public NumaGenFieldClosure<NumaGenThreadScan> {
  JavaThread* const _thread;
  NumaGenDeadline _deadline;
  GrowableArrayCHeap<oopDesc*, mtGC> _private_objects;
  size_t _frames = 0;
  size_t _references = 0;

  void follow(oop obj);

public:
  NumaGenThreadScan(JavaThread* thread, const NumaGenDeadline& deadline) : _thread(thread), _deadline(deadline) {}

  // False if the deadline has cut it short.
  bool run();

  size_t frames() const { return _frames; }
  size_t objects() const { return static_cast<size_t>(_private_objects.length()); }
  size_t references() const { return _references; }

  void visit(oop* p);
  void visit(narrowOop* p);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENTHREADSCAN_HPP
