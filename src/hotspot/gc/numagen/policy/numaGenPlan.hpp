// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENPLAN_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENPLAN_HPP

#include "gc/numagen/policy/numaGenRequests.hpp"

// What the NumaGenDirector wants of one pause.
struct NumaGenPlan {
  enum class Kind {
    Young,
    Start,  // Also starts a marking.
    Remark, // Also tries to finish one.
    Mixed,  // Also evacuates groups of the collection set.
    Full,
    LastResort // Also makes all free memory one run.
  };

  Kind kind;
  const char* rule; // That has chosen the kind.

  NumaGenRequest marking_request = NumaGenRequest::None; // That a start serves.
  bool is_at_rest = false;                               // No shortage has called for this collection of old data.
  bool clears_soft_references = false;                   // In this pause, or in the marking that it starts.

  bool is_on_suspicion = false; // A start although old data has not grown.

  uint groups = 0;
  bool lacks_room = false;      // For any group.
  bool ends_evacuation = false; // The waiting groups stay where they are.

  size_t survivor_bytes = 0;
  bool tenures_early = false; // At any age, for the sake of a usage threshold.
  bool tenures_all = false;   // Reference objects too.
  bool may_defer = false;     // The markers may be left the dirty cards of long arrays.

  double remark_seconds = 0;  // For the markers' work, after the young collection.
  double helping_seconds = 0; // From its start, for which it does that work in any phase.

  bool is_full() const { return kind == Kind::Full || kind == Kind::LastResort; }

  const char* title() const {
    switch (kind) {
      case Kind::Young: return "Pause Young";
      case Kind::Start: return "Pause Young (Concurrent Start)";
      case Kind::Remark: return "Pause Young (Remark)";
      case Kind::Mixed: return "Pause Young (Mixed)";
      default: return "Pause Full";
    }
  }
};

// What it wants done beside the program, while no marking is under way.
struct NumaGenStep {
  enum class Kind { Sort, Shrink, Pause, Rest };

  Kind kind;
  const char* rule;
  NumaGenRequest request = NumaGenRequest::None; // For a pause.
  double rest_seconds = 0;
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENPLAN_HPP
