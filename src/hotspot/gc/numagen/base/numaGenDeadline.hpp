// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENDEADLINE_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENDEADLINE_HPP

#include "gc/shared/suspendibleThreadSet.hpp"
#include "runtime/os.hpp"

// When a piece of work has to stop. Each thread uses its own copy, which reads the clock only now and then.
class NumaGenDeadline {
  jlong _end_nanos = max_jlong;
  bool _yields = false;
  size_t _unchecked_words = 0;
  bool _has_passed = false;

public:
  // Scanning so many words takes far longer than reading the clock, and far less than a millisecond.
  static const size_t StrideWords = 2 * K;

  // What it costs to find an object, and to start on it.
  static const size_t ObjectWords = 8;

  // One that never passes.
  NumaGenDeadline() = default;

  explicit NumaGenDeadline(jlong end_nanos) : _end_nanos(end_nanos) {}

  // For work beside the program. It also passes as soon as the VM thread waits for the suspendible threads.
  static NumaGenDeadline yielding(jlong end_nanos) {
    NumaGenDeadline deadline(end_nanos);
    deadline._yields = true;
    return deadline;
  }

  // Whether there is still time to scan so many words, which should not be much more than a stride.
  bool allows(size_t words) {
    _unchecked_words += words;
    if (_unchecked_words >= StrideWords && _end_nanos != max_jlong) {
      _unchecked_words = 0;
      _has_passed =
          _has_passed || os::javaTimeNanos() >= _end_nanos || (_yields && SuspendibleThreadSet::should_yield());
    }
    return !_has_passed;
  }

  bool allows_more() { return allows(StrideWords); }
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENDEADLINE_HPP
