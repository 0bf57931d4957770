// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENSTRINGDEDUP_INLINE_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENSTRINGDEDUP_INLINE_HPP

#include "classfile/javaClasses.inline.hpp"
#include "gc/numagen/tracing/numaGenStringDedup.hpp"

inline void NumaGenStringDedup::consider_marked(oop obj, const Klass* klass) {
  if (StringDedup::is_enabled_string(klass) && !java_lang_String::test_and_set_deduplication_requested(obj)) {
    _requests.add(obj);
  }
}

inline void NumaGenStringDedup::consider_copy(oop copy, const Klass* klass, bool is_old, uint age) {
  if (StringDedup::is_enabled_string(klass) && (is_old || !StringDedup::is_below_threshold_age(age))) {
    consider_marked(copy, klass);
  }
}

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENSTRINGDEDUP_INLINE_HPP
