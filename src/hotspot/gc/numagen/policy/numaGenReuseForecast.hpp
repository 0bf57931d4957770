// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENREUSEFORECAST_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENREUSEFORECAST_HPP

#include "utilities/globalDefinitions.hpp"

// Predicts how much of the garbage in old chunks will be used again where it lies, by objects that are born old. That
// much needs no evacuation, and is as good as free. Sizes are in bytes. It sees only numbers.
class NumaGenReuseForecast {
public:
  // Of the free ranges, between two pauses.
  struct Usage {
    size_t listed = 0; // By the scrubber.
    size_t passed = 0; // By threads, whether or not their objects fitted.
    size_t born = 0;
    size_t found = 0;   // By the scrubber, also in the collection set.
    double squares = 0; // Of the bytes that each thread has pretenured, in ranges or not.

    void add(const Usage& other) {
      *this = {listed + other.listed, passed + other.passed, born + other.born, found + other.found,
               squares + other.squares};
    }
  };

  // For garbage that is yet to be scrubbed.
  struct Outlook {
    double yield = 0;         // The share of it that objects could fill.
    double per_free_byte = 0; // What they fill while the rest of old data's growth takes a byte of free chunks.

    size_t reused(size_t garbage, size_t free) const;
  };

private:
  // A share of the last so many bytes, roughly.
  class RecentShare {
    double _part = 0;
    double _whole = 0;

  public:
    void add(size_t part, size_t whole, size_t window);
    double value_or(double guess) const { return _whole == 0 ? guess : MIN2(_part / _whole, 1.0); }
  };

  const size_t _window;
  RecentShare _filled;     // Of the ranges that were passed.
  RecentShare _reusing;    // Of old data's growth.
  double _found_share = 0; // Of the garbage, in the cycle before.
  size_t _garbage = 0;
  size_t _staying_garbage = 0;
  Usage _cycle;

  double last_found_share() const;
  double per_free_byte() const;

  // Without some trust, all might be evacuated for good, and no range ever be tried.
  double filled_share() const { return _filled.value_or(1); }

public:
  explicit NumaGenReuseForecast(size_t max_heap);

  // Old data has grown by so much, of which so much was born old, in ranges or not. The eden held so much.
  void record_pause(const Usage& usage, size_t growth, size_t pretenured, size_t eden = 0);

  // The ranges are gone, and a marking has left so much garbage, of which the collection set has a part.
  void start_cycle(size_t garbage, size_t evacuated);

  // The next scrubbing will find less, by an unknown amount.
  void forget_found_share();

  // For the next marking.
  Outlook outlook() const { return {last_found_share() * filled_share(), per_free_byte()}; }

  // How much of this cycle's garbage will yet be filled before so many bytes of free chunks are used up.
  size_t reusable(size_t free, bool is_scrubbing) const;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENREUSEFORECAST_HPP
