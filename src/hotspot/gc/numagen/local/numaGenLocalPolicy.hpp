// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALPOLICY_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALPOLICY_HPP

#include "gc/numagen/base/numaGenCounters.hpp"

enum class NumaGenLocalKind {
  Minor,
  CompactingMinor, // Also copies the live old data, which stays private, away from the dead.
  Major
};

// Decides for one thread how large its local heap is, when a collection is a
// major, and whether the heap is worth having. It sees only numbers.
class NumaGenLocalPolicy {
public:
  enum class Mode { Adaptive, Always, Never };

  struct Settings {
    Mode mode;
    size_t initial_bytes;
    size_t max_bytes;
    size_t stress_interval; // Zero unless stressing.
  };

  enum class Verdict { Keep, Grow, Shrink, OptOut };

private:
  const Settings& _settings;
  size_t _heap_bytes;
  uint64_t _entry_at; // The thread's total allocation at which it next tries a local heap.
  uint64_t _left_at = 0;
  uint64_t _paused_at = 0;
  uint _idle_pauses;           // In a row.
  bool _has_regained = false;  // When it last took a heap.
  bool _has_opted_out = false; // When it last left one.
  size_t _retry_bytes;
  size_t _max_gaps;
  uint _minors_since_major = 0;
  size_t _retained_objects = 0;
  size_t _live_bytes = 0;
  uint _visited_node = 0;
  uint _collections_away = 0;
  uint _losing_reviews = 0;
  uint _winning_reviews = 0;
  double _patience_nanos = 0; // Of CPU time that may yet be spent losing.
  double _excess_nanos = 0;   // In collections beyond their share, since the heap was last resized.
  bool _is_gathering = false;
  const char* _loss_reason = nullptr;

  void add_patience(double nanos);
  static double collection_nanos(const NumaGenCounters& work);
  static double barrier_nanos(const NumaGenCounters& work);

public:
  explicit NumaGenLocalPolicy(const Settings& settings);

  const Settings& settings() const { return _settings; }
  size_t heap_bytes() const { return _heap_bytes; }
  void set_heap_bytes(size_t bytes);

  // Appel's rule: half of what the old data leaves free.
  size_t nursery_bytes(size_t old_data_bytes) const;

  // A larger object is born public, since one collection or publication would take too long.
  size_t max_private_bytes() const { return _settings.max_bytes / 2; }

  // Each gap costs a TLAB refill in every cycle, and exchanging the chunk brings a pause nearer.
  size_t max_gaps_per_chunk(bool is_dense = false) const { return is_dense ? 3 * _max_gaps : _max_gaps; }

  NumaGenLocalKind next_collection(size_t old_data_bytes) const;
  void record_collection(NumaGenLocalKind kind, size_t retained_objects, size_t live_bytes);

  // Whether so much of a nursery died in it that concurrent cycles can keep up with the rest.
  static bool is_mostly_private(uint64_t died_bytes, uint64_t allocated_bytes);

  // Asked after each collection: whether the heap should follow its thread.
  bool should_move(uint heap_node, uint thread_node);

  // The total is all that the thread has ever allocated.
  bool wants_local_heap(uint64_t total_bytes, bool is_profiled = false) const;

  // Called at each pause, and by a thread that asks for one, which may be about to start its work.
  void record_pause(uint64_t total_bytes);
  void record_activity() { _idle_pauses = 0; }

  // Whether a pause should look for data to give back to the thread, and how much of it.
  bool wants_to_regain(uint64_t total_bytes) const;
  size_t max_regained_objects() const;
  size_t max_regained_bytes() const;

  void record_entry(bool has_regained) { _has_regained = has_regained; }

  // All that a thread stores into the data that it made before it took its heap escapes. While it
  // is on trial and still works on such data, that is no reason to opt out.
  bool is_on_trial(uint64_t served_bytes) const;
  Verdict pardon(Verdict verdict);

  // The heap was lost to a pause or to lack of memory, after serving for so many bytes.
  void record_surrender(uint64_t total_bytes, uint64_t served_bytes);

  // Returns how much the thread is to allocate before it tries again.
  size_t record_opt_out(uint64_t total_bytes);

  // Why the heap lost its last review, or null if it won.
  const char* loss_reason() const { return _loss_reason; }

  // Work is what the thread did since the last review, and cpu_nanos its CPU time for that.
  bool is_review_due(const NumaGenCounters& work) const;
  Verdict review(const NumaGenCounters& work, double cpu_nanos, bool has_room_to_grow);

  size_t grown_bytes() const { return MIN2(2 * _heap_bytes, _settings.max_bytes); }
  size_t shrunk_bytes() const { return MAX2(_heap_bytes / 2, _settings.initial_bytes / 4); }
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALPOLICY_HPP
