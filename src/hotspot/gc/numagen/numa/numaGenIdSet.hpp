// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENIDSET_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENIDSET_HPP

#include "utilities/globalDefinitions.hpp"

class outputStream;

// A set of CPU or node numbers, laid out as the kernel's masks are.
class NumaGenIdSet {
public:
  static const int Capacity = 8192;

private:
  unsigned long _words[Capacity / BitsPerLong] = {};

public:
  // Reads the kernel's list format, such as "0-3,8". It stops at the first character that does not belong.
  static NumaGenIdSet parse(const char* list);

  static NumaGenIdSet all();

  bool contains(int id) const {
    return id >= 0 && id < Capacity && ((_words[id / BitsPerLong] >> (id % BitsPerLong)) & 1) != 0;
  }
  void add(int id);
  void remove(int id);

  int size() const;
  bool is_empty() const { return size() == 0; }
  bool operator==(const NumaGenIdSet& other) const { return memcmp(_words, other._words, sizeof(_words)) == 0; }
  NumaGenIdSet operator&(const NumaGenIdSet& other) const;

  // The lowest member that is not below id, or Capacity.
  int next(int id) const;

  template <typename Function>
  void for_each(Function function) const {
    for (int id = next(0); id < Capacity; id = next(id + 1)) {
      function(id);
    }
  }

  unsigned long* mask() { return _words; }
  const unsigned long* mask() const { return _words; }

  void print_on(outputStream* st) const;
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENIDSET_HPP
