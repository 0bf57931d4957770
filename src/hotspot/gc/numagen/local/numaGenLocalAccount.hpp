// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALACCOUNT_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALACCOUNT_HPP

#include "gc/numagen/base/numaGenCounters.hpp"

// What a thread has done between two reviews of its local heap. Times are in nanoseconds.
struct NumaGenLocalPeriod {
  NumaGenCounters work;
  double cpu;
  double collection;
  double publication;
  double pause_per_byte; // What all threads together lose in pauses, for each byte of the eden.

  // A surrender is not the thread's doing.
  double escaped_share() const;
  // The time that a nursery saves for as long as it stays in cache.
  double cache_gain() const;
  // What the heap may cost: the time that it has saved, and what fewer pauses and less memory are worth.
  double income() const;
};

// Decides whether a thread's local heap is worth having. Each period's income is added to a
// balance, and its costs are taken off. A thread that has nothing left opts out. It sees only numbers.
class NumaGenLocalAccount {
  double _balance_nanos;
  size_t _next_wait_bytes;

public:
  NumaGenLocalAccount();

  double balance_nanos() const { return _balance_nanos; }

  // Returns false if the thread cannot pay.
  bool book(double nanos);

  // Opens the account anew, and returns how much the thread is to allocate before it tries again.
  size_t start_over();
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALACCOUNT_HPP
