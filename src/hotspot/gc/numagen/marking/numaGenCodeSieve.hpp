// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MARKING_NUMAGENCODESIEVE_HPP
#define SHARE_GC_NUMAGEN_MARKING_NUMAGENCODESIEVE_HPP

#include "gc/numagen/base/numaGenDeadline.hpp"
#include "oops/oopsHierarchy.hpp"
#include "utilities/growableArray.hpp"

class nmethod;

// Finds the compiled methods that have a constant of some kind while the program runs, so that a pause need not read
// all code. Between start() and stop(), no code may be freed, and no constant may become of that kind.
// CodeCache_lock guards it against the threads that install and patch code.
class NumaGenCodeSieve {
public:
  using Test = bool (*)(oop constant);
  using Methods = GrowableArrayCHeap<nmethod*, mtGC>;

private:
  Test _catches = nullptr; // Null while it is stopped.
  nmethod* _last = nullptr;
  bool _is_complete = false;
  size_t _bytes = 0;
  size_t _cold_bytes = 0;
  Methods _caught;

public:
  static bool has_constant(nmethod* nm, Test test);

  // In pauses.
  void start(Test catches);
  void stop() { start(nullptr); }

  // For code that is new or has been patched, which the walk may have passed.
  void sift(nmethod* nm);

  // Walks on through the code cache, and returns whether it has reached the end.
  bool advance(NumaGenDeadline deadline);

  bool is_complete() const { return _is_complete; }
  const Methods& caught() const { return _caught; }

  // Of the code that the walk has met, and of the part that HotSpot would flush for lack of use.
  size_t bytes() const { return _bytes; }
  size_t cold_bytes() const { return _cold_bytes; }
};

#endif // SHARE_GC_NUMAGEN_MARKING_NUMAGENCODESIEVE_HPP
