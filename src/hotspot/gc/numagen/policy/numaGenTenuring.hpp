// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENTENURING_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENTENURING_HPP

#include "utilities/globalDefinitions.hpp"

// Decides at what age a young pause makes a survivor old. Keeping it young pays
// only if it may still die soon. It sees only numbers.
class NumaGenTenuring {
  // Aging is futile if less than this part dies from one pause to the next. The sample gets a part of the space.
  static const size_t DyingParts = 4;
  static const size_t SampleParts = 8;

  const bool _is_adaptive;
  uint _threshold;
  size_t _young_words = 0;
  bool _is_aging_futile = false;

public:
  struct Pause {
    size_t young_words; // Survived, and stayed young.
    size_t aged_words;  // Survived, having survived the pause before.
    uint age_that_fits; // Older survivors would overfill the survivor space.
  };

  NumaGenTenuring(uint initial_threshold, bool is_adaptive)
    : _is_adaptive(is_adaptive), _threshold(initial_threshold) {}

  uint threshold() const { return _threshold; }

  // While aging is futile, only a sample is aged, which shows when that changes. It
  // consists of what is copied first, and so includes the threads' work in progress.
  size_t survivor_bytes(size_t budget) const { return _is_aging_futile ? budget / SampleParts : budget; }

  void record(const Pause& pause) {
    _is_aging_futile = _is_adaptive && pause.aged_words > _young_words / DyingParts * (DyingParts - 1);
    _threshold = _is_aging_futile ? MIN2(pause.age_that_fits, 1U) : pause.age_that_fits;
    _young_words = pause.young_words;
  }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENTENURING_HPP
