// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_POLICY_NUMAGENCOLLECTIONSET_HPP
#define SHARE_GC_NUMAGEN_POLICY_NUMAGENCOLLECTIONSET_HPP

#include "gc/numagen/policy/numaGenBands.hpp"
#include "gc/numagen/policy/numaGenHeapSizing.hpp"
#include "gc/numagen/policy/numaGenReuseForecast.hpp"
#include "utilities/growableArray.hpp"

// The old chunks that are worth evacuating after a marking. It chooses them, and divides them into groups,
// the sparsest first. Last come those that free too little, but have to change node. A pause takes one or more groups.
// Sizes are in bytes. It sees only numbers.
class NumaGenCollectionSet {
public:
  // Adjacent chunks that live objects tie together.
  struct Run {
    size_t first;
    size_t count;
    size_t live;
    bool is_leaving = false; // For another node.
    size_t objects = 0;      // That are known to be alive.

    size_t bytes() const;

    // Calls function(size_t index).
    template <typename Function>
    void chunks_do(Function function) const {
      for (size_t index = first; index < first + count; index++) {
        function(index);
      }
    }
  };
  using Runs = GrowableArrayCHeap<Run, mtGC>;

  // Times are those of all processors together.
  struct Terms {
    double marking_seconds;
    size_t freed;                      // By the marking alone.
    double seconds_per_work_byte;      // Work is what is copied, and the cards that are read for it.
    size_t shortfall;                  // To be freed even if it does not pay.
    bool takes_all;                    // Even full chunks.
    size_t group_work = SIZE_MAX;      // What one group should not exceed.
    uint sets = NumaGenBands::MaxSets; // Remembered sets.

    // What stays where it is may be allocated in.
    NumaGenReuseForecast::Outlook reuse = {};
    size_t garbage = 0; // In all chunks that the marking has not freed.
    ssize_t room = 0;   // For old data in free chunks, before the marking freed any.
    size_t unused = 0;  // The part of that which the next marking will wait for.

    // What old data has gained, if an evacuation frees so much.
    size_t gain_with(size_t evacuated) const;

    double growth_with(size_t gain) const { return static_cast<double>(unused + freed + gain); }
  };

  // What one pause can do, and has to.
  struct Allowance {
    size_t work;
    size_t room;
    size_t garbage = 0; // To be freed even if that exceeds the work.
    uint groups = UINT_MAX;
    size_t urgent_work = 0; // What it may take to free that garbage, even in small groups.
  };

private:
  struct Group {
    int end; // In the runs.
    size_t live;
    size_t bytes;
    size_t card_bytes;
    bool is_needed = false; // For the shortfall, or on another node.
    bool stays = false;
    bool is_popular = false;

    size_t copied() const { return stays ? 0 : live; }
    size_t work() const { return stays ? live : live + card_bytes; }
    size_t garbage() const { return stays ? 0 : bytes - live; }
  };

  Runs _runs;
  Group _groups[NumaGenBands::MaxGroups] = {};
  uint _count = 0;
  uint _next = 0;
  uint _freeing_count = 0; // The others only change node.
  size_t _group_work = SIZE_MAX;
  double _max_work_per_garbage = 0; // Beyond it, an earlier marking is cheaper.
  size_t _passed_live = 0;
  size_t _passed_work = 0;
  double _work_per_live = 2; // In the last groups that have had their turn.

  // Copying a fuller run frees less than this part of it. G1MixedGCLiveThresholdPercent says about the same.
  static const size_t GarbagePartsPerRun = 8;

  static bool is_sparse(const Run& run) { return run.live < run.bytes() - run.bytes() / GarbagePartsPerRun; }
  int first_run_of(uint group) const { return group == 0 ? 0 : _groups[group - 1].end; }
  double max_work_per_garbage(const Terms& terms, size_t live, size_t garbage) const;
  uint wanted_count(size_t live, const Terms& terms) const;
  void divide(int freeing_runs, int needed_runs, size_t live, const Terms& terms);

public:
  // No other is ever chosen, unless all are.
  static bool is_candidate(const Run& run) { return is_sparse(run) || run.is_leaving; }

  void choose(const Runs& runs, const Terms& terms);
  void clear();

  // The groups in [next, count) are waiting.
  uint next() const { return _next; }
  uint count() const { return _count; }
  bool is_empty() const { return _next == _count; }
  bool frees_more() const;

  // The size of the cards that have to be scanned for the group. It is an estimate while the group shares its set.
  void set_card_bytes(uint number, size_t bytes, bool is_exact = true);

  // A group with too many cards for any pause is passed over when its turn comes, if it holds a popular object, or if
  // it is neither needed nor worth those cards.
  bool stays(uint group) const { return _groups[group].stays; }

  // For so many of the next groups.
  NumaGenHeapSizing::Evacuation sum(uint count) const;

  // The eden does not have to make way for groups that only change node.
  NumaGenHeapSizing::Evacuation waiting() const { return sum(frees_more() ? _freeing_count - _next : 0); }

  // How many the next pause should take. One may exceed the work, but none the room.
  uint count_within(const Allowance& allowance) const;
  void advance(uint count);

  // Calls function(const Run&).
  template <typename Function>
  void runs_do(uint group, Function function) const {
    for (int i = first_run_of(group); i < _groups[group].end; i++) {
      function(_runs.at(i));
    }
  }
};

#endif // SHARE_GC_NUMAGEN_POLICY_NUMAGENCOLLECTIONSET_HPP
