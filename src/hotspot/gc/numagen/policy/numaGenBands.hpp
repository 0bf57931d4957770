// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENBANDS_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENBANDS_HPP

#include "utilities/globalDefinitions.hpp"

// Half of the remembered sets are for the open band, and half for as many further bands.
constexpr uint numagen_max_groups(uint sets) {
  return sets / 2 * (sets - sets / 2 + 1);
}

// Decides which remembered set serves which group. If there are more groups than sets, consecutive
// groups form bands. Each group of the open band has a set of its own, and each later band shares one.
// It sees only numbers.
class NumaGenBands {
public:
  static const uint MaxSets = BitsPerLong;
  static const uint MaxGroups = numagen_max_groups(MaxSets);

private:
  uint _groups = 0;
  uint _size = 1; // Of a band.
  uint _open = 0;
  uint8_t _sets[MaxGroups] = {}; // Spares each entry a division.

  uint shared_set(uint band) const { return _size + band - 1; }
  void open(uint band);

public:
  // The bands are as large as the sets allow, since each further one has to be sorted.
  void lay_out(uint groups, uint sets);
  void clear() { _groups = 0; }
  bool has_groups() const { return _groups != 0; }

  uint set_of(uint group) const { return _sets[group]; }
  uint size() const { return _size; }

  // The groups from here on share sets.
  uint open_end() const { return MIN2((_open + 1) * _size, _groups); }

  // The open band's groups have left, and those of the next take over their sets.
  void open_next() { open(_open + 1); }

  // The one that the open band's groups shared until it was opened.
  uint former_set() const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENBANDS_HPP
