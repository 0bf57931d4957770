// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenTopology.hpp"

void NumaGenMachine::add_node(int id, const char* cpus, const char* distances) {
  assert(_nodes.is_empty() || _nodes.last().id < id, "out of order");
  _nodes.append({id, NumaGenIdSet::parse(cpus)});
  char* end = nullptr;
  for (long distance = strtol(distances, &end, 10); end != distances; distance = strtol(distances, &end, 10)) {
    _distances.append(static_cast<int>(distance));
    distances = end;
  }
}

int NumaGenMachine::position_of(int id) const {
  const int position = _nodes.find_if([&](const Node& node) { return node.id == id; });
  assert(position >= 0, "no node %d", id);
  return position;
}

NumaGenIdSet NumaGenMachine::node_ids() const {
  NumaGenIdSet ids;
  for (int i = 0; i < _nodes.length(); i++) {
    ids.add(_nodes.at(i).id);
  }
  return ids;
}

int NumaGenMachine::distance(int from_id, int to_id) const {
  if (_distances.length() != _nodes.length() * _nodes.length()) {
    // Without a complete table the kernel too assumes these.
    return from_id == to_id ? 10 : 20;
  }
  return _distances.at(position_of(from_id) * _nodes.length() + position_of(to_id));
}

int NumaGenMachine::nearest(int from_id, const NumaGenIdSet& candidates) const {
  int best = -1;
  const int from = position_of(from_id);
  for (int step = 0; step < _nodes.length(); step++) {
    const int id = _nodes.at((from + step) % _nodes.length()).id;
    if (candidates.contains(id) && (best < 0 || distance(from_id, id) < distance(from_id, best))) {
      best = id;
    }
  }
  assert(best >= 0, "no candidate");
  return best;
}

NumaGenTopology::NumaGenTopology(const NumaGenMachine& machine, const NumaGenIdSet& usable_ids) : _id_set(usable_ids) {
  usable_ids.for_each([&](int id) { _ids.append(id); });

  usable_ids.for_each([&](int from_id) {
    NumaGenIdSet remaining = usable_ids;
    for (uint rank = 0; rank < node_count(); rank++) {
      const int id = machine.nearest(from_id, remaining);
      remaining.remove(id);
      _by_distance.append(node_with_id(id));
    }
  });

  machine.node_ids().for_each([&](int id) {
    const uint node = node_with_id(machine.nearest(id, usable_ids));
    machine.cpus_of(id).for_each([&](int cpu) { _node_of_cpu.at_put_grow(cpu, node, 0); });
  });
}
