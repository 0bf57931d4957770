// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENPHASE_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENPHASE_HPP

#include "utilities/globalDefinitions.hpp"

// Where the collection of old data stands.
//
//   Phase       Beside the program                 In each young pause
//   Starting                                       shades from the roots, and judges what it tenures later
//   Marking     scans grey objects                 shades from the roots, the copies and the dirty cards
//   Scrubbing   fills holes, and remembers cards   remembers cards
//   Evacuating                                     remembers cards, and copies some groups
//   Sorting     sorts the next band's cards        remembers cards
enum class NumaGenPhase : uint8_t { Idle, Starting, Marking, Scrubbing, Evacuating, Sorting };

inline const char* numagen_name_of(NumaGenPhase phase) {
  const char* const names[] = {"idle", "starting", "marking", "scrubbing", "evacuating", "sorting"};
  return names[static_cast<uint>(phase)];
}

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENPHASE_HPP
