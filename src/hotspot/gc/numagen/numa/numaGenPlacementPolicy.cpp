// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenPlacementPolicy.hpp"
#include "gc/numagen/numa/numaGenTopology.hpp"
#include "utilities/ostream.hpp"

// In the order of Kind.
static const char* const PlacementNames[] = {"local", "interleave", "node:", "remote", "kernel"};

bool NumaGenPlacementPolicy::parse(const char* text) {
  for (size_t i = 0; i < ARRAY_SIZE(PlacementNames); i++) {
    const size_t length = strlen(PlacementNames[i]);
    if (strncmp(text, PlacementNames[i], length) == 0) {
      _kind = static_cast<Kind>(i);
      char* end = const_cast<char*>(text) + length;
      if (_kind == Kind::Node) {
        _node_id = static_cast<int>(clamp<long>(strtol(text + length, &end, 10), INT_MIN, INT_MAX));
      }
      return *end == '\0' && (_kind != Kind::Node || end != text + length);
    }
  }
  return false;
}

uint NumaGenPlacementPolicy::pool_for(uint thread_node, const NumaGenTopology& topology) const {
  switch (_kind) {
    case Kind::Interleave: return 0;
    case Kind::Node: return topology.node_with_id(_node_id);
    case Kind::Remote: return topology.nearest(thread_node, topology.node_count() - 1);
    default: return thread_node;
  }
}

void NumaGenPlacementPolicy::print_on(outputStream* st) const {
  st->print_raw(PlacementNames[static_cast<size_t>(_kind)]);
  if (_kind == Kind::Node) {
    st->print("%d", _node_id);
  }
}
