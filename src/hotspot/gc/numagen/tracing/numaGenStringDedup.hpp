// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENSTRINGDEDUP_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENSTRINGDEDUP_HPP

#include "gc/shared/stringdedup/stringDedup.hpp"

// One worker's requests for deduplication. A string is offered once: when it has reached the age for that or is
// tenured, or else when a marking finds it. Its own flag records that, so it does not matter where it was born.
class NumaGenStringDedup {
  StringDedup::Requests _requests;

public:
  inline void consider_copy(oop copy, const Klass* klass, bool is_old, uint age);
  inline void consider_marked(oop obj, const Klass* klass);

  // Before weak roots are processed. The destructor does it too.
  void flush() { _requests.flush(); }
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENSTRINGDEDUP_HPP
