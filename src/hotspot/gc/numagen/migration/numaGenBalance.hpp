// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENBALANCE_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENBALANCE_HPP

#include "gc/numagen/migration/numaGenUsage.hpp"

// Says where each unit belongs, from one reading of the usage. It sees only numbers.
//
// A unit follows a node that uses it more than twice as often as its home does. One that several nodes use alike
// goes to whichever of them holds the least of such data. That takes near equality, which is far from the factor
// of two, so the one rule does not undo the other.
class NumaGenBalance : public StackObj {
public:
  using NodeSet = NumaGenUsage::NodeSet;

  enum class Reason { Follow, Spread };

  struct Move {
    size_t index;
    NodeSet to;
    Reason reason;
  };

private:
  // One unit has too few samples to show that two nodes use it alike. These add up those of all
  // shared units with one home that one other node uses.
  struct Pair {
    uint64_t home_uses;
    uint64_t other_uses;
  };

  const NumaGenUsage& _usage;
  const uint _node_count;
  GrowableArrayCHeap<Pair, mtGC> _pairs;
  size_t _shared_bytes[NumaGenUsage::MaxNodes] = {};
  size_t _used_bytes = 0;

  int pair_index(uint home, uint other) const { return static_cast<int>(home * _node_count + other); }
  template <typename Predicate>
  NodeSet nodes_where(Predicate predicate) const;
  uint top_uses(size_t index) const;
  NodeSet users(size_t index) const;
  bool has_telling_uses(size_t index) const;
  void survey(size_t index);

  NodeSet least_loaded(NodeSet candidates) const;
  NodeSet leaders(size_t index) const;
  NodeSet relievers(size_t index) const;
  Move judge_divisible(size_t index) const;

public:
  explicit NumaGenBalance(const NumaGenUsage& usage);

  // Of the indivisible units that are in lasting use.
  size_t used_bytes() const { return _used_bytes; }

  // The move leads nowhere if the unit is rightly placed.
  Move judge(size_t index) const;

  // Later judgements take it into account.
  void assume(const Move& move);
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENBALANCE_HPP
