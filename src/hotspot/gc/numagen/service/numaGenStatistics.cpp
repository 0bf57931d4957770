// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/threadSMR.inline.hpp"

NumaGenCounters NumaGenStatistics::_exited;

void NumaGenStatistics::add_exited_thread(NumaGenCounters& counters) {
  _exited.add(counters);
  counters = NumaGenCounters();
}

NumaGenCounters NumaGenStatistics::total() {
  NumaGenCounters total;
  ThreadsListHandle threads;
  for (JavaThread* thread : threads) {
    total.add(NumaGenThreadData::of(thread)->counters());
  }
  total.add(_exited);
  return total;
}
