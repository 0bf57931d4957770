// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENACTIVITY_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENACTIVITY_HPP

#include "utilities/globalDefinitions.hpp"

// Tells from occasional looks at a thread's CPU time whether it is busy. It sees only numbers.
class NumaGenActivity {
  // The start of the period that is being judged. Zero until the first look.
  jlong _start_nanos = 0;
  jlong _start_cpu_nanos = 0;
  bool _is_busy = false;

public:
  static const jlong PeriodNanos = NANOSECS_PER_SEC;

  // A thread is busy from when it has run for so long within a period, until it lets a period pass without.
  bool is_busy(jlong now_nanos, jlong cpu_nanos, jlong min_cpu_nanos) {
    const jlong periods = _start_nanos == 0 ? 0 : (now_nanos - _start_nanos) / PeriodNanos;
    const bool has_run = cpu_nanos - _start_cpu_nanos >= min_cpu_nanos * MAX2<jlong>(1, periods);
    if (has_run || periods > 0 || _start_nanos == 0) {
      _is_busy = has_run;
      _start_nanos = now_nanos;
      _start_cpu_nanos = cpu_nanos;
    }
    return _is_busy;
  }
};

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENACTIVITY_HPP
