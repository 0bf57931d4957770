// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATUS_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATUS_HPP

#include "gc/numagen/service/numaGenSnapshot.hpp"

class outputStream;

// What GC.numagen prints.
class NumaGenStatus : public StackObj {
  outputStream* const _st;
  const NumaGenSnapshot _snapshot;

  void print_node(uint node) const;
  void print_thread(const NumaGenSnapshot::Mutator& mutator) const;
  void print_opt_outs() const;
  void print_migration() const;
  void print_json_node(uint node) const;
  void print_json_thread(const NumaGenSnapshot::Mutator& mutator) const;

public:
  explicit NumaGenStatus(outputStream* st) : _st(st) {}

  void print_text() const;
  void print_json() const;
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENSTATUS_HPP
