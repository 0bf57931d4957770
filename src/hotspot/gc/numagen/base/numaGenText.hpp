// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENTEXT_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENTEXT_HPP

#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"

class Method;
class outputStream;

// Writes names that a program chose, so that they cannot break the format around them.
class NumaGenText : AllStatic {
public:
  // Control characters become question marks.
  static void print_on_one_line(outputStream* st, const char* text);

  // As "java.util.HashMap.put:618", or without the line if that is unknown.
  static void print_call(outputStream* st, const Method* method, int bci);
  static void print_name(outputStream* st, const Method* method);
  static void print_line_number(outputStream* st, const Method* method, int bci);

  // A java.lang.String, or text in the VM's UTF-8, as a JSON string in ASCII.
  static void print_as_json(outputStream* st, oop string);
  static void print_as_json(outputStream* st, const char* text);
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENTEXT_HPP
