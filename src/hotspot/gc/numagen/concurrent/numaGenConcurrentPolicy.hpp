// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTPOLICY_HPP
#define SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTPOLICY_HPP

#include "utilities/globalDefinitions.hpp"

// What a concurrent cycle has done. Unlike a clock, the counts are not fooled when its threads wait for a processor.
struct NumaGenConcurrentWork {
  size_t handshakes = 0; // Each with one thread.
  size_t frames = 0;
  size_t objects = 0;
  size_t references = 0;
  size_t shading_calls = 0;

  double seconds() const;

  // A cycle keeps safepoints out, so it must be over within this time.
  static const jlong MaxNanos;

  // What cannot be cut short once it has begun.
  static bool is_too_much_to_begin(size_t threads, size_t root_handles);

  static const char* const TooMuch; // The obstacle that a cycle reports in either case.
};

// Decides when the next concurrent cycle is due. Sizes are in bytes, and times in seconds. It sees only numbers.
class NumaGenConcurrentPolicy {
public:
  struct Settings {
    bool is_enabled;
    uint processors;
    bool is_stressed; // Cycles follow each other whether or not they pay.
  };

  struct Cycle {
    bool is_complete;
    double cost_seconds;
    size_t freed;
    size_t eden_after;
    size_t lasting_objects = 0;
    bool was_too_much = false;
  };

  static const size_t Never = SIZE_MAX;

private:
  const Settings _settings;
  size_t _eden_budget = 0;
  size_t _trigger = Never;
  double _rest_seconds = 0;

  // Since the last pause.
  uint _cycles = 0;
  uint _futile_cycles = 0; // In a row.
  size_t _freed = 0;

  bool _prefers_pause = false;
  bool _has_found_too_much = false;

  bool _has_paused = false;
  uint _spare_pauses;
  uint _edens_to_skip = 0;
  uint _next_edens_to_skip = 1;

  size_t goal() const;
  void set_trigger(size_t eden, size_t step);

public:
  NumaGenConcurrentPolicy(const Settings& settings, size_t eden_budget);

  // A cycle is due when the eden holds this much outside local heaps, and so long after the last one.
  size_t trigger() const { return _trigger; }
  double rest_seconds() const { return _rest_seconds; }

  // A pause takes the place of the next cycle, and tenures what the last one has marked. That follows the
  // VM's first cycle, since start-up leaves a few lasting objects in every chunk, which only a pause can
  // gather. It also follows one that has traced many lasting objects, as every later cycle would.
  bool prefers_pause() const { return _prefers_pause; }

  // The last cycle gave up, so its marks say little, and the pause should tenure all.
  bool has_found_too_much() const { return _has_found_too_much; }

  // When the eden holds this much, threads should leave more published objects in each chunk.
  size_t dense_from() const;

  void record_cycle(const Cycle& cycle);
  void record_pause(size_t eden_before, size_t next_eden_budget);
};

#endif // SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTPOLICY_HPP
