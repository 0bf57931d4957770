// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenPlacementPolicy.hpp"
#include "gc/numagen/numa/numaGenSpreader.hpp"
#include "gc/numagen/numa/numaGenTopology.hpp"
#include "utilities/formatBuffer.hpp"

#include "unittest.hpp"

// The paper's shape: four packages of two nodes, with six cores each. The
// distances are a stand-in: a package's nodes are nearest to each other.
struct NumaGenOpteron : public NumaGenMachine {
  NumaGenOpteron() {
    for (int id = 0; id < 8; id++) {
      FormatBuffer<64> distances("%s", "");
      for (int to = 0; to < 8; to++) {
        distances.append("%d ", to == id ? 10 : (to / 2 == id / 2 ? 16 : 22));
      }
      add_node(id, FormatBuffer<16>("%d-%d\n", 6 * id, 6 * id + 5), distances);
    }
  }
};

// Ids start at 2 and have holes. Node 8 has no CPUs, and the tests give node 5 no memory.
struct NumaGenSparseMachine : public NumaGenMachine {
  NumaGenSparseMachine() {
    add_node(2, "0-1,4", "10 30 40");
    add_node(5, "2-3", "30 10 20");
    add_node(8, "\n", "40 20 10");
  }
};

TEST_VM(NumaGenIdSet, parses_kernel_lists) {
  const NumaGenIdSet set = NumaGenIdSet::parse("\t0-2,63-64,4000\nnext line: 7");
  EXPECT_EQ(6, set.size());
  EXPECT_EQ(63, set.next(3));
  EXPECT_EQ(4000, set.next(65));
  EXPECT_FALSE(set.contains(7) || set.contains(-1));
  EXPECT_TRUE(NumaGenIdSet::parse("\n").is_empty());
  EXPECT_TRUE((set & NumaGenIdSet::parse("2-63")) == NumaGenIdSet::parse("2,63"));
}

TEST_VM(NumaGenTopology, orders_the_opteron_by_distance) {
  const NumaGenOpteron machine;
  const NumaGenTopology topology(machine, machine.node_ids());
  ASSERT_EQ(8U, topology.node_count());
  for (uint node = 0; node < 8; node++) {
    EXPECT_EQ(node, topology.node_of_cpu(static_cast<int>(6 * node + 5)));
    EXPECT_EQ(node, topology.nearest(node, 0));
    EXPECT_EQ(node ^ 1, topology.nearest(node, 1));
    EXPECT_NE(node / 2, topology.nearest(node, 7) / 2);
  }
}

TEST_VM(NumaGenTopology, maps_sparse_ids_and_nodes_without_memory) {
  const NumaGenSparseMachine machine;
  const NumaGenTopology topology(machine, NumaGenIdSet::parse("2,8"));
  ASSERT_EQ(2U, topology.node_count());
  EXPECT_EQ(2, topology.id_of(topology.node_of_cpu(4)));
  EXPECT_EQ(8, topology.id_of(topology.node_of_cpu(3)));
  EXPECT_EQ(0U, topology.node_of_cpu(100));
  EXPECT_EQ(0U, topology.node_of_cpu(-1));
}

TEST_VM(NumaGenTopology, sends_all_cpus_to_the_allowed_nodes) {
  const NumaGenOpteron machine;
  const NumaGenTopology topology(machine, NumaGenIdSet::parse("3,6"));
  EXPECT_EQ(3, topology.id_of(topology.node_of_cpu(2 * 6)));
  EXPECT_EQ(6, topology.id_of(topology.node_of_cpu(7 * 6)));
}

TEST_VM(NumaGenPlacementPolicy, chooses_the_pool) {
  const NumaGenSparseMachine machine;
  const NumaGenTopology topology(machine, machine.node_ids());
  const auto id_for = [&](const char* text, int thread_id) {
    NumaGenPlacementPolicy policy;
    EXPECT_TRUE(policy.parse(text));
    return topology.id_of(policy.pool_for(topology.node_with_id(thread_id), topology));
  };
  EXPECT_EQ(5, id_for("local", 5));
  EXPECT_EQ(5, id_for("kernel", 5));
  EXPECT_EQ(8, id_for("node:8", 2));
  EXPECT_EQ(8, id_for("remote", 2));
  EXPECT_EQ(2, id_for("remote", 5));
  EXPECT_EQ(id_for("interleave", 2), id_for("interleave", 5));
}

TEST_VM(NumaGenPlacementPolicy, rejects_malformed_values) {
  const char* const values[] = {"", "locals", "Local", "node", "node:", "node:x", "node:1,2", "node:1k"};
  for (const char* const value : values) {
    EXPECT_FALSE(NumaGenPlacementPolicy().parse(value)) << value;
  }
}

TEST_VM(NumaGenSpreader, spreads_sparsely_and_refills) {
  const NumaGenOpteron machine;
  const NumaGenIdSet cpus = NumaGenIdSet::parse("0-47");
  NumaGenSpreader spreader(machine, NumaGenSpreader::NoNode);
  for (int thread = 0; thread < 16; thread++) {
    EXPECT_EQ(thread % 8, spreader.assign(cpus));
  }
  spreader.release(5);
  EXPECT_EQ(5, spreader.assign(cpus));
}

TEST_VM(NumaGenSpreader, stays_within_the_affinity) {
  const NumaGenSparseMachine machine;
  NumaGenSpreader spreader(machine, 2);
  for (int thread = 0; thread < 4; thread++) {
    EXPECT_EQ(5, spreader.assign(NumaGenIdSet::parse("3")));
  }
  EXPECT_TRUE(spreader.assign(NumaGenIdSet::parse("9")) == NumaGenSpreader::NoNode);
}

TEST_VM(NumaGenSpreader, spills_from_the_device_at_four_fifths) {
  const NumaGenOpteron machine;
  const NumaGenIdSet cpus = NumaGenIdSet::parse("0-47");
  NumaGenSpreader spreader(machine, 3);
  for (int thread = 0; thread < 10; thread++) {
    EXPECT_EQ(thread < 5 ? 3 : 2, spreader.assign(cpus));
  }
}
