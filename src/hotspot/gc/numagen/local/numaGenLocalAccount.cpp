// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenLocalAccount.hpp"

// What a byte gains from being allocated in memory that is still in cache.
static const double NanosSavedPerByte = 0.02;

// A trial may lose this much. A thread that has done well can sit out a bad phase, up to the limit.
static const double OpeningNanos = 2e6;
static const double MaxBalanceNanos = 50e6;

// Each opt-out doubles the wait, so that trials take an ever smaller share of the time.
static const size_t MinWaitBytes = 64 * M;
static const size_t MaxWaitBytes = 4 * G;

// The share of its time that a thread gives for fewer pauses and less memory. Beyond the second share of escapes it
// saves little of either, and has to make up for its stores into public objects, which no clock sees.
static const double MaxToleratedLoss = 0.05;
static const double ToleratedEscapes = 0.15;

static double tolerated_loss(double escaped_share) {
  return MaxToleratedLoss * MAX2(-1.0, 1 - escaped_share / ToleratedEscapes);
}

double NumaGenLocalPeriod::escaped_share() const {
  return static_cast<double>(work.published_bytes + work.promoted_bytes) /
         static_cast<double>(MAX2<uint64_t>(1, work.local_allocated_bytes));
}

// Garbage in a chunk that has been handed over fills the eden all the same.
static double spared_bytes(const NumaGenCounters& work) {
  return static_cast<double>(work.died_locally_bytes - MIN2(work.died_locally_bytes, work.handed_over_bytes));
}

double NumaGenLocalPeriod::cache_gain() const {
  return spared_bytes(work) * NanosSavedPerByte;
}

double NumaGenLocalPeriod::income() const {
  return cache_gain() + spared_bytes(work) * pause_per_byte + tolerated_loss(escaped_share()) * cpu;
}

NumaGenLocalAccount::NumaGenLocalAccount() : _balance_nanos(OpeningNanos), _next_wait_bytes(MinWaitBytes) {}

bool NumaGenLocalAccount::book(double nanos) {
  _balance_nanos = clamp(_balance_nanos + nanos, 0.0, MaxBalanceNanos);
  if (_balance_nanos == MaxBalanceNanos) {
    _next_wait_bytes = MinWaitBytes;
  }
  return _balance_nanos > 0;
}

size_t NumaGenLocalAccount::start_over() {
  const size_t wait_bytes = _next_wait_bytes;
  _balance_nanos = OpeningNanos;
  _next_wait_bytes = MIN2(2 * wait_bytes, MaxWaitBytes);
  return wait_bytes;
}
