// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDENBUDGET_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDENBUDGET_HPP

#include "gc/numagen/base/numaGenNodeCounter.hpp"

// How much threads may take between two pauses, and how much they have taken. All sizes are in bytes.
class NumaGenEdenBudget : public CHeapObj<mtGC> {
  volatile size_t _limit = 0;
  NumaGenNodeCounter _used;
  NumaGenNodeCounter _claimed;

public:
  // The limit leaves room for survivors. Overdraft is for who cannot wait for a pause.
  enum class Credit { Budget, Overdraft };

  explicit NumaGenEdenBudget(uint node_count)
    : _used(node_count, NumaGenSharedWrites::EdenUse), _claimed(node_count, NumaGenSharedWrites::LocalHeapClaims) {}

  void reset(size_t limit) {
    assert(claimed() == 0, "a local heap has outlived the pause");
    _limit = limit;
    _used.reset();
  }

  size_t limit() const { return Atomic::load(&_limit); }

  // Brings on the next pause.
  void end() { Atomic::store(&_limit, size_t(0)); }
  bool has_ended() const { return limit() == 0; }

  bool try_spend(uint node, size_t bytes, Credit credit) {
    return _used.try_add(node, bytes, credit == Credit::Budget ? limit() : SIZE_MAX);
  }
  void refund(uint node, size_t bytes) { _used.subtract(node, bytes); }
  size_t used() const { return _used.value(); }
  size_t estimate_used() const { return _used.estimate(); }

  // Within an eighth of the limit. Only a large eden fills so fast that reading the other nodes' counts would be dear.
  size_t used_roughly() const { return _used.max_error() > limit() / 8 ? used() : estimate_used(); }

  // Local heaps touch about half their size. Their sizes together may reach the
  // limit, which leaves the other half for what escapes.
  bool try_claim(uint node, size_t bytes) { return _claimed.try_add(node, bytes, limit()); }
  bool could_claim(size_t bytes) const { return claimed() + bytes <= limit(); }
  void drop_claim(uint node, size_t bytes) { _claimed.subtract(node, bytes); }
  size_t claimed() const { return _claimed.value(); }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENEDENBUDGET_HPP
