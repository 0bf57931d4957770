// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PROFILE_NUMAGENSTORESITE_HPP
#define SHARE_GC_NUMAGEN_PROFILE_NUMAGENSTORESITE_HPP

#include "utilities/globalDefinitions.hpp"

// What caused a publication. It is cheap to make, and is read only for a sample.
struct NumaGenStoreSite {
  enum class Kind { GeneratedCode, Runtime, FrozenFrames, Promotion };

  Kind kind = Kind::Runtime;

  // The frame of generated code, which has not told the thread where it is.
  intptr_t* sp = nullptr;
  intptr_t* fp = nullptr;
  address pc = nullptr;
  address bcp = nullptr; // The interpreter's, which is ahead of the one in its frame.

  // The caller of a stub that has this frame pointer, and so many arguments on the stack.
  static NumaGenStoreSite caller_of_stub(intptr_t* stub_fp, int argument_words, address bcp) {
    return {Kind::GeneratedCode, stub_fp + 2 + argument_words, reinterpret_cast<intptr_t*>(stub_fp[0]),
            reinterpret_cast<address>(stub_fp[1]), bcp};
  }
};

#endif // SHARE_GC_NUMAGEN_PROFILE_NUMAGENSTORESITE_HPP
