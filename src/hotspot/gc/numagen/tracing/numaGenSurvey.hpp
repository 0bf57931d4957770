// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENSURVEY_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENSURVEY_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "utilities/growableArray.hpp"

class JavaThread;
class NumaGenBitmap;

// One thread's part in a NumaGenPrivacyProof: the objects that its Java frames may have to themselves.
//
// Only holders are of interest, which are objects that references can be stored in. Anything else does
// no harm by being public.
class NumaGenSurvey : public CHeapObj<mtGC> {
public:
  using Objects = GrowableArrayCHeap<oopDesc*, mtGC>;

  // How much a thread can take.
  struct Quota {
    size_t objects;
    size_t words;
  };

  struct Collection {
    bool (*is_reached)(oop obj);
    NumaGenBitmap* claims; // Clear before and after. It has a bit for each holder in any survey.
  };

private:
  class Recorder;
  class Explorer;

  JavaThread* const _thread;
  const Collection& _collection;
  Quota _quota;
  GrowableArrayCHeap<oop*, mtGC> _slots;
  GrowableArrayCHeap<narrowOop*, mtGC> _narrow_slots;
  Objects _holders;
  Objects _frontier; // What the slots and holders refer to besides, and the trace has not reached.

  void slots_do(OopClosure* closure) const;

public:
  NumaGenSurvey(JavaThread* thread, const Collection& collection, const Quota& quota)
    : _thread(thread), _collection(collection), _quota(quota) {}

  JavaThread* thread() const { return _thread; }
  const Objects& holders() const { return _holders; }
  bool has_frontier() const { return !_frontier.is_empty(); }

  // The steps, in this order. The closures keep a slot's value alive, and update the slot.
  void scan_thread(OopClosure* roots, NMethodClosure* code);
  void claim_holders();
  void trace_frontier(OopClosure* roots);
  void conclude(OopClosure* roots);

  void holders_do(OopClosure* update);
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENSURVEY_HPP
