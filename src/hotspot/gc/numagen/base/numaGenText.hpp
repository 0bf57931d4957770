// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENTEXT_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENTEXT_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

class outputStream;

// Writes names that a program chose, so that they cannot break the format around them.
class NumaGenText : AllStatic {
public:
  // Control characters become question marks.
  static void print_on_one_line(outputStream* st, const char* text);

  // A java.lang.String as a JSON string, in ASCII.
  static void print_as_json(outputStream* st, oop string);
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENTEXT_HPP
