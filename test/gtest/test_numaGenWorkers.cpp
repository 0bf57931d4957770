// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenTopology.hpp"
#include "gc/numagen/tracing/numaGenWorkers.hpp"
#include "gc/shared/taskqueue.inline.hpp"

#include "unittest.hpp"

// Node 1 is nearer to node 2 than to node 0. Each node has one worker with one task, and the thief is on node 1.
TEST_VM(NumaGenWorkers, a_thief_robs_the_nearest_busy_worker_first) {
  NumaGenMachine machine;
  machine.add_node(0, "0", "10 30 40");
  machine.add_node(1, "1", "30 10 20");
  machine.add_node(2, "2", "40 20 10");
  const NumaGenTopology topology(machine, machine.node_ids());
  const uint thief = 3;
  static NumaGenWorkers* const workers = new NumaGenWorkers({4, 3, M, false, false});
  workers->set_active_workers(4);

  oop slots[3] = {};
  for (uint id = 0; id < 3; id++) {
    workers->queue(id)->push(ScannerTask(&slots[id]));
  }
  NumaGenWorkers::Loot loot = {};
  EXPECT_FALSE(workers->steal(topology, 1, thief, &loot)) << "no one is busy";

  for (uint id = 0; id < 3; id++) {
    workers->set_busy(id, id, true);
  }
  for (const uint victim : {1, 2, 0}) {
    ASSERT_TRUE(workers->steal(topology, 1, thief, &loot));
    EXPECT_EQ(&slots[victim], loot.task.to_oop_ptr());
    EXPECT_EQ(victim != 1, loot.is_remote);
  }
  EXPECT_FALSE(workers->steal(topology, 1, thief, &loot));
}
