// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenNodeCounter.hpp"

void NumaGenNodeCounter::change(uint node, ssize_t bytes) {
  if (_part_count != 0) {
    assert(node < _part_count, "no such node");
    bytes = Atomic::add(&_parts[node].bytes, bytes);
    // If the exchange fails, another thread has changed the part since, and sees to it.
    if (static_cast<size_t>(ABS(bytes)) < StepBytes ||
        Atomic::cmpxchg(&_parts[node].bytes, bytes, ssize_t(0)) != bytes) {
      return;
    }
  }
  Atomic::add(&_total.bytes, bytes);
  NumaGenSharedWrites::count(_kind);
}

bool NumaGenNodeCounter::try_add(uint node, size_t bytes, size_t limit) {
  add(node, bytes);
  if (estimate() + max_error() <= limit || value() <= limit) {
    return true;
  }
  subtract(node, bytes);
  return false;
}

size_t NumaGenNodeCounter::value() const {
  ssize_t bytes = Atomic::load(&_total.bytes);
  for (uint node = 0; node < _part_count; node++) {
    bytes += Atomic::load(&_parts[node].bytes);
  }
  return static_cast<size_t>(MAX2<ssize_t>(0, bytes));
}

void NumaGenNodeCounter::reset() {
  _total.bytes = 0;
  for (uint node = 0; node < _part_count; node++) {
    _parts[node].bytes = 0;
  }
}
