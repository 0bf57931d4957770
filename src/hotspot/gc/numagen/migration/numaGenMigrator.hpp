// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATOR_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATOR_HPP

#include "gc/numagen/migration/numaGenMigrationPolicy.hpp"
#include "gc/numagen/migration/numaGenPageMover.hpp"
#include "gc/numagen/migration/numaGenStrays.hpp"

// Joins the policy to the heap: it turns samples into usage, and plans into the destinations of chunks.
// It belongs to one thread. That reads the chunks' descriptors while they change, which can only misplace data.
class NumaGenMigrator {
  // A move, and the place that the unit had when it was planned.
  struct Order {
    NumaGenMigrationPolicy::Move move;
    NumaGenUsage::Place from;
  };

  NumaGenUsage _usage;
  NumaGenMigrationPolicy _policy;
  NumaGenPageMover _mover;
  NumaGenStrays _strays;
  GrowableArrayCHeap<Order, mtGC> _orders;
  bool _was_refused = false;

  NumaGenUsage::Place place_of(size_t index) const;
  bool is_current(size_t index) const;
  void let_go(size_t index);
  void log_review(const NumaGenMigrationPolicy::Plan& plan);
  void order_at_random();

public:
  explicit NumaGenMigrator(const NumaGenMigrationPolicy::Settings& settings);

  void record(size_t index, uint node);
  void move_pages(size_t bytes);

  // The time is that since the last review. Returns whether a round should begin, of at most so many bytes.
  bool review(double seconds, size_t round_bytes);

  // Between these, any pause that copies the round's chunks copies them to their new nodes.
  // Both keep pauses out, since all workers of one must see the same destinations.
  void begin_round();
  void end_round(double seconds, bool is_complete);
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENMIGRATOR_HPP
