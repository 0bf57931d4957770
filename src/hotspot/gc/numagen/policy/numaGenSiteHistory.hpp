// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENSITEHISTORY_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENSITEHISTORY_HPP

#include "utilities/globalDefinitions.hpp"
#include "utilities/population_count.hpp"

// The fates of one allocation site's latest samples, and where its objects should therefore be born. An object
// lasts if a pause tenures it. It sees only numbers.
//
// Copying an object costs about as much as collecting it once it is old, so being born old pays if more than half last.
// But dead old data also takes room. A site thus has to be clearly above that, and returns once it is below. With
// less between the two, chance would keep switching a site of which three quarters last.
//
// A large structure that is born old keeps its samples alive even if it dies at once. Only a marking shows that. So
// a site is also barred for as long as markings find each of its newly tenured samples dead.
class NumaGenSiteHistory {
  static const uint MinSamples = 8;
  static const uint RememberedSamples = 16;
  static const uint DyingPartsToEnter = 5;
  static const uint DyingPartsToLeave = 2;

  uint16_t _deaths = 0; // A bit for each sample.
  uint8_t _samples = 0;
  uint8_t _marked_dead_in_a_row = 0;
  bool _is_lasting = false;

public:
  uint samples() const { return _samples; }
  uint lasting() const { return _samples - population_count(_deaths); }

  bool is_barred() const { return _marked_dead_in_a_row == MinSamples; }
  bool is_pretenured() const { return _is_lasting && !is_barred(); }

  // Whether it may well be pretenured soon, so that compiled code should be ready for that.
  bool is_promising() const { return 2 * lasting() > _samples; }

  void record(bool has_lasted) {
    static_assert(sizeof(_deaths) * BitsPerByte == RememberedSamples, "older ones are shifted out");
    _deaths = static_cast<uint16_t>(_deaths << 1 | (has_lasted ? 0 : 1));
    _samples += _samples < RememberedSamples ? 1 : 0;
    const uint parts = _is_lasting ? DyingPartsToLeave : DyingPartsToEnter;
    _is_lasting = _samples >= MinSamples && population_count(_deaths) * parts <= _samples;
  }

  // Of a sample that was tenured as the marking started.
  void record_marking(bool is_alive) {
    _marked_dead_in_a_row = is_alive ? 0 : _marked_dead_in_a_row + (is_barred() ? 0 : 1);
  }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENSITEHISTORY_HPP
