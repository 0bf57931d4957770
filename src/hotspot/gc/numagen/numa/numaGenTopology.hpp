// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENTOPOLOGY_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENTOPOLOGY_HPP

#include "gc/numagen/numa/numaGenIdSet.hpp"
#include "memory/allocation.hpp"
#include "utilities/growableArray.hpp"

// The machine as the kernel describes it. Its node ids can have holes, and a
// node can lack CPUs or memory.
class NumaGenMachine : public CHeapObj<mtGC> {
  struct Node {
    int id;
    NumaGenIdSet cpus;
  };

  GrowableArrayCHeap<Node, mtGC> _nodes;
  GrowableArrayCHeap<int, mtGC> _distances;

  int position_of(int id) const;

public:
  // Nodes come in order of id. The strings are in the formats of sysfs: a list
  // of CPUs, and the distances to all nodes in that order.
  void add_node(int id, const char* cpus, const char* distances);

  NumaGenIdSet node_ids() const;
  const NumaGenIdSet& cpus_of(int id) const { return _nodes.at(position_of(id)).cpus; }
  int distance(int from_id, int to_id) const;

  // Among equally near candidates, the first after from_id, going round, so that ties spread evenly.
  int nearest(int from_id, const NumaGenIdSet& candidates) const;
};

// The nodes whose memory the heap may use. The rest of the collector knows them
// by a dense index, and calls that a node.
class NumaGenTopology : public CHeapObj<mtGC> {
  const NumaGenIdSet _id_set;
  GrowableArrayCHeap<int, mtGC> _ids;
  GrowableArrayCHeap<uint, mtGC> _by_distance;
  GrowableArrayCHeap<uint, mtGC> _node_of_cpu;

public:
  NumaGenTopology(const NumaGenMachine& machine, const NumaGenIdSet& usable_ids);

  uint node_count() const { return static_cast<uint>(_ids.length()); }
  const NumaGenIdSet& ids() const { return _id_set; }
  int id_of(uint node) const { return _ids.at(static_cast<int>(node)); }

  uint node_with_id(int id) const {
    assert(_id_set.contains(id), "node %d is not usable", id);
    return static_cast<uint>(_ids.find(id));
  }

  // The usable node nearest to the CPU. One that was added after start-up counts as the first node's.
  uint node_of_cpu(int cpu) const { return cpu >= 0 && cpu < _node_of_cpu.length() ? _node_of_cpu.at(cpu) : 0; }

  // Rank 0 is the node itself, and the last rank the farthest.
  uint nearest(uint node, uint rank) const { return _by_distance.at(static_cast<int>(node * node_count() + rank)); }
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENTOPOLOGY_HPP
