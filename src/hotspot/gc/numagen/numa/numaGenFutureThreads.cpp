// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenFutureThreads.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/numa/numaGenPinning.hpp"

NumaGenFutureThreads::NumaGenFutureThreads()
  : _cpus(NumaGenPinning::allowed_cpus()), _spreader(NumaGenPinning::machine(), NumaGenSpreader::NoNode) {}

// Fake nodes have no CPUs, and threads are dealt to all of them.
uint NumaGenFutureThreads::next_node() {
  const int id = _spreader.assign(_cpus);
  return id == NumaGenSpreader::NoNode
             ? _count++ % NumaGenNuma::node_count()
             : NumaGenNuma::topology().node_of_cpu(NumaGenPinning::machine().cpus_of(id).next(0));
}
