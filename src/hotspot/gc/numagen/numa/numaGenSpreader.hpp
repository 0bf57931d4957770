// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENSPREADER_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENSPREADER_HPP

#include "gc/numagen/numa/numaGenTopology.hpp"

// Chooses nodes for threads, and counts how many each has. It works with the
// kernel's node ids, since a node needs no memory to run threads.
class NumaGenSpreader : public CHeapObj<mtGC> {
public:
  static const int NoNode = -1;

private:
  const NumaGenMachine& _machine;
  const int _preferred_id;
  GrowableArrayCHeap<int, mtGC> _threads;

  int threads_on(int id) const { return id < _threads.length() ? _threads.at(id) : 0; }

public:
  // With a preferred node, threads fill it and then the nearest ones, each to
  // 80% of its CPUs. Otherwise, and after that, they go where the load is least.
  NumaGenSpreader(const NumaGenMachine& machine, int preferred_id) : _machine(machine), _preferred_id(preferred_id) {}

  // Returns a node with some of these CPUs, or NoNode.
  int assign(const NumaGenIdSet& allowed_cpus);
  void release(int id) { _threads.at(id)--; }
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENSPREADER_HPP
