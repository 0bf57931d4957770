// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENESTIMATES_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENESTIMATES_HPP

#include "utilities/globalDefinitions.hpp"

// For an estimate that must not be too low. It rises at once, and falls over about so many samples.
inline void numagen_follow_peaks(double* estimate, double sample, double remembered_samples) {
  *estimate = MAX2(sample, *estimate + (sample - *estimate) / remembered_samples);
}

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENESTIMATES_HPP
