// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENPLACEMENTPOLICY_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENPLACEMENTPOLICY_HPP

#include "utilities/globalDefinitions.hpp"

class NumaGenTopology;
class outputStream;

// Where a thread's memory comes from.
class NumaGenPlacementPolicy {
public:
  enum class Kind { Local, Interleave, Node, Remote, Kernel };

private:
  Kind _kind = Kind::Local;
  int _node_id = 0;

public:
  NumaGenPlacementPolicy() = default;
  explicit NumaGenPlacementPolicy(Kind kind, int node_id = 0) : _kind(kind), _node_id(node_id) {}

  // Reads a value of the flag NumaGenPlacement. The node that it names may not exist.
  bool parse(const char* text);

  Kind kind() const { return _kind; }
  int node_id() const { return _node_id; }
  bool depends_on_thread() const { return _kind != Kind::Interleave && _kind != Kind::Node; }

  // The pool for a thread that runs on this node. Interleaving is by page, within a single pool.
  uint pool_for(uint thread_node, const NumaGenTopology& topology) const;

  void print_on(outputStream* st) const;
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENPLACEMENTPOLICY_HPP
