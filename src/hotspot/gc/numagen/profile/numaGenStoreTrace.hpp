// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PROFILE_NUMAGENSTORETRACE_HPP
#define SHARE_GC_NUMAGEN_PROFILE_NUMAGENSTORETRACE_HPP

#include "gc/numagen/profile/numaGenStoreSite.hpp"
#include "memory/allocation.hpp"
#include "utilities/growableArray.hpp"

class JavaThread;
class Method;
class Thread;
class outputStream;

// The Java stack of a store that the current thread is making. It holds bare
// methods, so it must not live across a safepoint.
class NumaGenStoreTrace : public StackObj {
  struct Call {
    const Method* method;
    int bci;
  };

  static const int MaxDepth = 256;

  const NumaGenStoreSite::Kind _kind;
  GrowableArray<Call> _calls; // Innermost first. Empty if there is no stack to show.
  int _compile_id = 0;

  void walk(JavaThread* thread, const NumaGenStoreSite& site);
  const char* label() const;
  static void print_with_source_on(outputStream* st, const Call& call);

public:
  NumaGenStoreTrace(Thread* current, const NumaGenStoreSite& site);

  // Of the compiled code that made the store itself, or zero.
  int compile_id() const { return _compile_id; }

  // The storing method and, if that is the JDK's, the nearest caller that is not.
  void print_place_on(outputStream* st) const;

  // The innermost frames, outermost first, each followed by a semicolon.
  void print_collapsed_on(outputStream* st, int max_depth = MaxDepth) const;
};

#endif // SHARE_GC_NUMAGEN_PROFILE_NUMAGENSTORETRACE_HPP
