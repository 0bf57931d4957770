// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENSURVIVALCURVE_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENSURVIVALCURVE_HPP

#include "utilities/globalDefinitions.hpp"
#include "utilities/powerOfTwo.hpp"

// Live bytes, by their age. An age is how much eden has been taken since, and each class is twice as old as the last.
struct NumaGenBytesByAge {
  static const uint Classes = 20;
  static const size_t FirstClassEnd = 4 * M;

  size_t bytes[Classes] = {};

  static size_t start_of(uint age_class) { return age_class == 0 ? 0 : end_of(age_class - 1); }
  static size_t end_of(uint age_class) { return FirstClassEnd << age_class; }

  void add(size_t age, size_t count) { bytes[MIN2<uint>(log2i(age / (FirstClassEnd / 2) | 1), Classes - 1)] += count; }

  void add(const NumaGenBytesByAge& other) {
    for (uint i = 0; i < Classes; i++) {
      bytes[i] += other.bytes[i];
    }
  }
};

// Predicts how much would survive an eden of any size. Pauses show how much is alive at each age up to that of their
// own eden. Markings show it for greater ages, and so find data that a small eden tenures shortly before it dies.
// Where neither has looked, no more is taken to die. It sees only numbers.
class NumaGenSurvivalCurve {
  // Sums over recent pauses.
  double _survived[NumaGenBytesByAge::Classes] = {};
  double _allocated[NumaGenBytesByAge::Classes] = {};

  NumaGenBytesByAge _marked;
  size_t _marked_age = 0;
  uint _pauses_since_marking = 0;

public:
  void record_pause(const NumaGenBytesByAge& survivors, size_t eden);

  // The marking has counted all that was tenured up to this age.
  void record_marking(const NumaGenBytesByAge& live, size_t max_age);

  double survivors_of(double eden) const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENSURVIVALCURVE_HPP
