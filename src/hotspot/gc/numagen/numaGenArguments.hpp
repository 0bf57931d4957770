// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMAGENARGUMENTS_HPP
#define SHARE_GC_NUMAGEN_NUMAGENARGUMENTS_HPP

#include "gc/shared/gcArguments.hpp"

class NumaGenArguments : public GCArguments {
  void initialize_alignments() override;
  void initialize() override;
  size_t conservative_max_heap_alignment() override;
  CollectedHeap* create_heap() override;

public:
  // One variable can then switch a server whose scripts select collectors of their own.
  static void displace_other_collectors();
};

#endif // SHARE_GC_NUMAGEN_NUMAGENARGUMENTS_HPP
