// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITEKEY_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITEKEY_HPP

#include "interpreter/bytecodes.hpp"
#include "utilities/globalDefinitions.hpp"

class Method;
class nmethod;
class outputStream;

// Identifies an allocation site with the calls through which C2 has inlined it. It is a hash of names, so it outlasts
// compiled code and holds no class alive. A collision can misplace objects, but cannot damage them.
class NumaGenSiteKey {
  uint64_t _hash = 0; // Of no site.

public:
  NumaGenSiteKey() = default;

  // Stands for the whole of a method.
  explicit NumaGenSiteKey(const Method* method) { add_call(method, 0); }

  // The site whose slow path returns to this address.
  NumaGenSiteKey(nmethod* code, address pc);

  // Innermost first.
  void add_call(const Method* method, int bci);

  uint64_t hash() const { return _hash; }

  // Whether compiled code can put a barrier on each store that initializes the site's objects. Instances
  // that intrinsics allocate may be clones, which are copied as plain memory.
  static bool can_be_pretenured(Bytecodes::Code bytecode, bool is_array) {
    return is_array || bytecode == Bytecodes::_new;
  }
  static bool can_be_pretenured(nmethod* code, address pc, bool is_array);

  // As "Row.of:7 from Store.put:31". It leaves out the frames that stack traces hide.
  static void print_on(outputStream* st, nmethod* code, address pc);
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITEKEY_HPP
