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

  // A cycle holds up other VM operations, so it is abandoned beyond this.
  bool is_excessive() const;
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
  };

  static const size_t Never = SIZE_MAX;

private:
  const Settings _settings;
  size_t _eden_budget = 0;
  size_t _trigger = Never;
  double _rest_seconds = 0;
  size_t _retained = 0; // The most that recent cycles have left in the eden.

  // Since the last pause.
  uint _cycles = 0;
  size_t _freed = 0;

  bool _has_paused = false;
  uint _edens_to_skip = 0;
  uint _next_edens_to_skip = 1;

  size_t goal() const;
  void set_trigger(size_t eden, size_t step);

public:
  NumaGenConcurrentPolicy(const Settings& settings, size_t eden_budget);

  // A cycle is due when the eden holds this much outside local heaps, and so long after the last one.
  size_t trigger() const { return _trigger; }
  double rest_seconds() const { return _rest_seconds; }

  // Start-up leaves a few lasting objects in every chunk, which only a pause can gather.
  // So a pause takes the place of the VM's second cycle. It tenures what the first one
  // has marked, which every later cycle would otherwise trace again.
  bool prefers_pause() const { return !_has_paused && _cycles > 0 && !_settings.is_stressed; }

  // Published objects live so long that threads should leave more of them in each chunk.
  bool wants_dense_chunks() const;

  void record_cycle(const Cycle& cycle);
  void record_pause(size_t eden_before, size_t next_eden_budget);
};

#endif // SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTPOLICY_HPP
