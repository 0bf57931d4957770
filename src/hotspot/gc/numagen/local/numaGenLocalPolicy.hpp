// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALPOLICY_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALPOLICY_HPP

#include "gc/numagen/local/numaGenLocalAccount.hpp"

enum class NumaGenLocalKind {
  Minor,
  CompactingMinor, // Also copies the live retained data, which stays private, away from the dead.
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

  // What the next thread of the same kind goes on from.
  struct Legacy {
    NumaGenLocalAccount account;
    uint64_t wait_bytes = 0;
    const char* opt_out_reason = nullptr;
    bool has_regained = false;
  };

private:
  const Settings& _settings;
  NumaGenLocalAccount _account;
  const char* _opt_out_reason = nullptr;
  size_t _heap_bytes;
  uint64_t _entry_at; // The thread's total allocation at which it next tries a local heap.
  uint64_t _left_at = 0;
  uint64_t _paused_at = 0;
  uint _idle_pauses;          // In a row.
  bool _has_regained = false; // When it last took a heap.
  size_t _max_gaps;
  uint _minors_since_major = 0;
  size_t _retained_objects = 0;
  size_t _live_bytes = 0;
  uint _visited_node = 0;
  uint _collections_away = 0;
  double _excess_nanos = 0; // In collections beyond their share, since the heap was last resized.
  double _slack_nanos = 0;  // By which they were far below it.
  double _recent_bytes = 0;
  double _recent_escaped_bytes = 0;

  bool is_waiting(uint64_t total_bytes) const { return _opt_out_reason != nullptr && total_bytes < _entry_at; }
  bool rarely_escapes() const;
  void record_escapes(const NumaGenLocalPeriod& period);
  void limit_gaps(const NumaGenLocalPeriod& period);

public:
  explicit NumaGenLocalPolicy(const Settings& settings);

  const Settings& settings() const { return _settings; }
  size_t heap_bytes() const { return _heap_bytes; }
  void set_heap_bytes(size_t bytes);

  // Appel's rule: half of what the retained data leaves free.
  size_t nursery_bytes(size_t retained_bytes) const;

  // A larger object is born public, since one collection or publication would take too long.
  size_t max_private_bytes() const { return _settings.max_bytes / 2; }

  // Each gap costs a TLAB refill after every collection, and exchanging the chunk brings a pause nearer.
  size_t max_gaps_per_chunk() const { return _max_gaps; }

  NumaGenLocalKind next_collection(size_t retained_bytes) const;
  void record_collection(NumaGenLocalKind kind, size_t retained_objects, size_t live_bytes);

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

  void record_entry(bool has_regained);

  // The heap was lost to a pause or to lack of memory, after serving for so many bytes.
  void record_surrender(uint64_t total_bytes, uint64_t served_bytes);

  // Returns how much the thread is to allocate before it tries again.
  size_t record_opt_out(uint64_t total_bytes);

  // Null unless the thread has given up its heap, and has not yet tried again.
  const char* opt_out_reason() const { return _opt_out_reason; }

  Legacy legacy(uint64_t total_bytes) const;
  void inherit(const Legacy& legacy);

  static bool is_review_due(const NumaGenLocalPeriod& period);
  Verdict review(const NumaGenLocalPeriod& period, bool has_room_to_grow);
  double balance_nanos() const { return _account.balance_nanos(); }
  size_t grown_bytes() const { return MIN2(2 * _heap_bytes, _settings.max_bytes); }
  size_t shrunk_bytes() const { return MAX2(_heap_bytes / 2, _settings.initial_bytes); }
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALPOLICY_HPP
