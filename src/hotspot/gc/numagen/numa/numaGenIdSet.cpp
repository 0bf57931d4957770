// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenIdSet.hpp"
#include "utilities/count_trailing_zeros.hpp"
#include "utilities/ostream.hpp"
#include "utilities/population_count.hpp"

NumaGenIdSet NumaGenIdSet::parse(const char* list) {
  NumaGenIdSet set;
  char* end = nullptr;
  for (const char* item = list;; item = end + 1) {
    const long first = strtol(item, &end, 10);
    if (end == item) {
      return set;
    }
    const long last = *end == '-' ? strtol(end + 1, &end, 10) : first;
    for (long id = MAX2(first, 0L); id <= last && id < Capacity; id++) {
      set.add(static_cast<int>(id));
    }
    if (*end != ',') {
      return set;
    }
  }
}

NumaGenIdSet NumaGenIdSet::all() {
  NumaGenIdSet set;
  memset(set._words, 0xff, sizeof(set._words));
  return set;
}

void NumaGenIdSet::add(int id) {
  assert(id >= 0 && id < Capacity, "out of range");
  _words[id / BitsPerLong] |= 1UL << (id % BitsPerLong);
}

void NumaGenIdSet::remove(int id) {
  assert(contains(id), "not a member");
  _words[id / BitsPerLong] &= ~(1UL << (id % BitsPerLong));
}

int NumaGenIdSet::size() const {
  unsigned count = 0;
  for (const unsigned long word : _words) {
    count += population_count(word);
  }
  return static_cast<int>(count);
}

NumaGenIdSet NumaGenIdSet::operator&(const NumaGenIdSet& other) const {
  NumaGenIdSet result;
  for (size_t i = 0; i < ARRAY_SIZE(_words); i++) {
    result._words[i] = _words[i] & other._words[i];
  }
  return result;
}

int NumaGenIdSet::next(int id) const {
  for (; id < Capacity; id = (id / BitsPerLong + 1) * BitsPerLong) {
    const unsigned long rest = _words[id / BitsPerLong] >> (id % BitsPerLong);
    if (rest != 0) {
      return id + static_cast<int>(count_trailing_zeros(rest));
    }
  }
  return Capacity;
}

void NumaGenIdSet::print_on(outputStream* st) const {
  for_each([&](int id) { st->print("%s%d", id == next(0) ? "" : " ", id); });
}
