// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENEARLYPAUSEPOLICY_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENEARLYPAUSEPOLICY_HPP

#include "utilities/globalDefinitions.hpp"

// Local collections can make the eden's budget last for ever, but only a pause
// processes references and fills the old space. This decides when the program has waited long enough
// for either. All sizes are in bytes. It sees only numbers.
class NumaGenEarlyPausePolicy {
public:
  struct Settings {
    size_t max_heap;
    size_t max_eden;
  };

  struct State {
    size_t allocated; // Since the last pause, including what has been freed without one.
    size_t watched;   // The part of that during which new references with queues, or weak handles, were waiting.
    size_t eden_budget;
    size_t eden;
    size_t survivors;
    size_t old;

    // Where the program wants a warning about the old space, at any time or once it has been collected. Zero for none.
    size_t usage_threshold;
    size_t collection_threshold;

    bool is_marking; // The live data is being measured already, and pauses only help with that.
  };

private:
  const Settings _settings;
  bool _has_paused = false;
  bool _has_young_watchers = false;
  size_t _live = 0; // When old data was last collected.
  size_t _old = 0;  // After the last pause.
  bool _may_leak = true;

  size_t margin() const;
  size_t collection_threshold(const State& state) const;
  bool passes_threshold(const State& state, size_t added, size_t by) const;

public:
  explicit NumaGenEarlyPausePolicy(const Settings& settings) : _settings(settings) {}

  // Why a pause is due, or null.
  const char* reason_to_pause(const State& state) const;

  // Survivors that stayed young would hide from the old space's threshold.
  bool should_tenure_all(const State& state) const { return passes_threshold(state, state.survivors, 0); }

  // Only a collection of old data can tell whether live data has passed the collection threshold.
  bool should_collect_old(const State& state) const;

  // Whether pauses should hurry a marking on for that. They do not if the last one found little growth to be real.
  bool is_warning_overdue(const State& state) const { return _may_leak && should_collect_old(state); }

  // Before the record of the pause that has finished it.
  void record_marking(size_t old_after);

  // Young watchers are references with queues whose referents a young pause can still find dead.
  void record_pause(size_t old_after, bool is_full, bool has_young_watchers);
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENEARLYPAUSEPOLICY_HPP
