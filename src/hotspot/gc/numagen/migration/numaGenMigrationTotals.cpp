// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/migration/numaGenMigrationTotals.hpp"
#include "utilities/population_count.hpp"

NumaGenMigrationTotals::Node NumaGenMigrationTotals::_nodes[NumaGenUsage::MaxNodes] = {};
NumaGenMigrationTotals::All NumaGenMigrationTotals::_all = {};

// A sample does not show which part of a divided array was in use.
void NumaGenMigrationTotals::add_use(const NumaGenUsage::Place& place, uint node) {
  _all.samples++;
  if (population_count(place.nodes) == 1) {
    _nodes[node].uses++;
    _nodes[node].remote_uses += place.home() == node ? 0 : 1;
  }
}

static size_t part_on(uint node, NumaGenUsage::NodeSet nodes, size_t bytes) {
  return (nodes & NumaGenUsage::only(node)) == 0 ? 0 : bytes / population_count(nodes);
}

void NumaGenMigrationTotals::add_move(const NumaGenUsage::Place& from, const NumaGenBalance::Move& move) {
  for (NumaGenUsage::NodeSet left = from.nodes | move.to; left != 0; left &= left - 1) {
    const uint node = count_trailing_zeros(left);
    const size_t before = part_on(node, from.nodes, from.bytes());
    const size_t after = part_on(node, move.to, from.bytes());
    const size_t kept = MIN2(before, after);
    _nodes[node].moved_out_bytes += before - kept;
    _nodes[node].moved_in_bytes += after - kept;
    (move.reason == NumaGenBalance::Reason::Follow ? _all.followed_bytes : _all.spread_bytes) += after - kept;
  }
}

void NumaGenMigrationTotals::end_period(size_t refused_bytes) {
  _all.refused_bytes = refused_bytes;
  for (Node& node : _nodes) {
    node.remote_uses /= 2;
    node.uses /= 2;
  }
}
