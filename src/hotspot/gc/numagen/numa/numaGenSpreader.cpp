// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenSpreader.hpp"

static const double SpillLoad = 0.8;

int NumaGenSpreader::assign(const NumaGenIdSet& allowed_cpus) {
  NumaGenIdSet with_room;
  int chosen = NoNode;
  double least_load = 0;
  _machine.node_ids().for_each([&](int id) {
    const int cpus = (_machine.cpus_of(id) & allowed_cpus).size();
    if (cpus == 0) {
      return;
    }
    const double load = static_cast<double>(threads_on(id)) / cpus;
    if (load < SpillLoad) {
      with_room.add(id);
    }
    if (chosen == NoNode || load < least_load) {
      chosen = id;
      least_load = load;
    }
  });

  if (_preferred_id != NoNode && !with_room.is_empty()) {
    chosen = _machine.nearest(_preferred_id, with_room);
  }
  if (chosen != NoNode) {
    _threads.at_grow(chosen, 0)++;
  }
  return chosen;
}
