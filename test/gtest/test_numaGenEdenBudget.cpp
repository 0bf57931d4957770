// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenEdenBudget.hpp"

#include "unittest.hpp"

class NumaGenEdenBudgetTest : public ::testing::Test {
protected:
  using Credit = NumaGenEdenBudget::Credit;

  static const uint Nodes = 4;

  NumaGenEdenBudget _budget{Nodes};

  size_t spend_all() {
    size_t megabytes = 0;
    while (_budget.try_spend(megabytes % Nodes, M, Credit::Budget)) {
      megabytes++;
    }
    return megabytes;
  }
};

TEST_VM_F(NumaGenEdenBudgetTest, nodes_together_spend_exactly_the_limit) {
  for (const size_t megabytes : {3, 100, 1000}) {
    _budget.reset(megabytes * M);
    EXPECT_EQ(megabytes, spend_all());
    EXPECT_EQ(megabytes * M, _budget.used());
  }
}

TEST_VM_F(NumaGenEdenBudgetTest, a_node_passes_its_spending_on_in_steps) {
  _budget.reset(1 * G);
  EXPECT_TRUE(_budget.try_spend(1, NumaGenNodeCounter::StepBytes - 1, Credit::Budget));
  EXPECT_EQ(0U, _budget.estimate_used());
  EXPECT_TRUE(_budget.try_spend(1, 1, Credit::Budget));
  EXPECT_EQ(_budget.used(), _budget.estimate_used());
}

TEST_VM_F(NumaGenEdenBudgetTest, a_refund_on_any_node_can_be_spent_again) {
  _budget.reset(100 * M);
  spend_all();
  _budget.refund(3, 40 * M);
  EXPECT_EQ(40U, spend_all());
}

TEST_VM_F(NumaGenEdenBudgetTest, only_overdraft_outlasts_the_end) {
  _budget.reset(100 * M);
  _budget.end();
  EXPECT_FALSE(_budget.try_spend(0, M, Credit::Budget));
  EXPECT_TRUE(_budget.try_spend(0, M, Credit::Overdraft));
}

TEST_VM_F(NumaGenEdenBudgetTest, claims_share_the_limit) {
  _budget.reset(10 * M);
  EXPECT_TRUE(_budget.try_claim(0, 8 * M));
  EXPECT_FALSE(_budget.try_claim(1, 4 * M));
  _budget.drop_claim(2, 2 * M);
  EXPECT_TRUE(_budget.try_claim(1, 4 * M));
}
