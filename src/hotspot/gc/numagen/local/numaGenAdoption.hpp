// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENADOPTION_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENADOPTION_HPP

#include "gc/numagen/base/numaGenClosures.hpp"
#include "utilities/growableArray.hpp"

class NumaGenLocalHeap;

// Moves public objects into the retained data of a stopped thread's new local heap. A pause
// has proved that nothing refers to them but that thread's frames and they themselves.
class NumaGenAdoption : public NumaGenFieldClosure<NumaGenAdoption> {
public:
  // Returns their size in words. The heap must have a clean chunk, in which they all fit.
  static size_t run(NumaGenLocalHeap* heap, const GrowableArrayView<oopDesc*>& objects);

  template <typename T>
  void visit(T* p);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENADOPTION_HPP
