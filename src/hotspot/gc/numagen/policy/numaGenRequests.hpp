// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENREQUESTS_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENREQUESTS_HPP

#include "utilities/globalDefinitions.hpp"
#include "utilities/ostream.hpp"

// clang-format off
#define NUMAGEN_REQUESTS_DO(f)                                                                   \
  f(None)                                                                                        \
  /* For one pause. */                                                                           \
  f(Allocation)   /* The eden's budget is spent, or there is no room. */                         \
  f(YoungPause)   /* By a test, which wants no other kind. */                                    \
  f(ExplicitFull) /* By the program, a tool or the clock. */                                     \
  f(MetadataFull) /* For lack of metaspace or code space. */                                     \
  f(Remark)       /* The markers have run out of work. */                                        \
  /* For a marking. */                                                                           \
  f(Breakpoint)   /* By a test, which is waiting for one of its steps. */                        \
  f(Explicit)     /* By the program, which is waiting for its end. */                            \
  f(Metadata)     /* To unload classes or code. */                                               \
  f(Periodic)                                                                                    \
  f(Migration)                                                                                   \
  f(Stress)                                                                                      \
  /* For the pauses that move data between nodes, which a program that only reads never causes. */ \
  f(Evacuation)
// clang-format on

// What a thread can want of the collector. The NumaGenDirector decides what it gets.
#define NUMAGEN_DECLARE_REQUEST(name) name,
enum class NumaGenRequest : uint { NUMAGEN_REQUESTS_DO(NUMAGEN_DECLARE_REQUEST) Count };
#undef NUMAGEN_DECLARE_REQUEST

inline const char* numagen_name_of(NumaGenRequest request) {
#define NUMAGEN_NAME_REQUEST(name) #name,
  const char* const names[] = {NUMAGEN_REQUESTS_DO(NUMAGEN_NAME_REQUEST)};
#undef NUMAGEN_NAME_REQUEST
  return names[static_cast<uint>(request)];
}

// A set of them.
class NumaGenRequests {
  uint _bits = 0;

  static uint bit_of(NumaGenRequest request) { return 1U << static_cast<uint>(request); }
  explicit NumaGenRequests(uint bits) : _bits(bits) {}

public:
  NumaGenRequests() = default;

  bool has(NumaGenRequest request) const { return (_bits & bit_of(request)) != 0; }
  NumaGenRequests with(NumaGenRequest request) const { return NumaGenRequests(_bits | bit_of(request)); }
  NumaGenRequests without(NumaGenRequest request) const { return NumaGenRequests(_bits & ~bit_of(request)); }
  NumaGenRequests only(NumaGenRequest request) const { return NumaGenRequests(_bits & bit_of(request)); }

  void print_on(outputStream* st) const {
    st->print("%s", _bits == 0 ? " none" : "");
    for (uint i = 0; i < static_cast<uint>(NumaGenRequest::Count); i++) {
      if (has(static_cast<NumaGenRequest>(i))) {
        st->print(" %s", numagen_name_of(static_cast<NumaGenRequest>(i)));
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENREQUESTS_HPP
