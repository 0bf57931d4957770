// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATIONTOTALS_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATIONTOTALS_HPP

#include "gc/numagen/migration/numaGenBalance.hpp"
#include "memory/allStatic.hpp"

// What migration has seen and done, for reports. One thread writes it, and readers need no exact figure.
class NumaGenMigrationTotals : AllStatic {
public:
  struct Node {
    // Of the samples that the node's threads have taken lately.
    uint64_t uses;
    uint64_t remote_uses;

    uint64_t moved_in_bytes;
    uint64_t moved_out_bytes;
  };

  struct All {
    uint64_t samples;
    uint64_t followed_bytes;
    uint64_t spread_bytes;
    uint64_t refused_bytes; // At the last review.
  };

private:
  static Node _nodes[NumaGenUsage::MaxNodes];
  static All _all;

public:
  static Node of(uint node) { return node < NumaGenUsage::MaxNodes ? _nodes[node] : Node(); }
  static const All& all() { return _all; }

  static void add_use(const NumaGenUsage::Place& place, uint node);
  static void add_move(const NumaGenUsage::Place& from, const NumaGenBalance::Move& move);
  static void end_period(size_t refused_bytes);
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATIONTOTALS_HPP
