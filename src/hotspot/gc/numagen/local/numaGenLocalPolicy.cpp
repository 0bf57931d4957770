// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/local/numaGenLocalCosts.hpp"
#include "gc/numagen/local/numaGenLocalPolicy.hpp"

// What the first touch of memory costs.
static const double NanosPerFreshByte = 0.5;

// Shares of the thread's CPU time.
static const double GrowAbove = 0.02;
static const double RefillsOfWorstChunk = 0.04;

// Below this share, a thread can do almost without pauses. Escapes come in bursts, so it is taken over many reviews.
static const double RareEscapes = 0.01;
static const double RememberedBytes = 128 * M;

// So few cost less than taking another chunk does.
static const size_t AlwaysToleratedGaps = 32;

// A review reads the CPU time, which takes a system call. It waits for so much allocation, or so much cost.
static const size_t ReviewBytes = 16 * M;
static const double ReviewNanos = 0.5e6;

// The threads that have opted out are the ones that an escape profile should explain.
static const size_t ProfiledRetryBytes = 256 * M;

// The scheduler often moves a thread away only briefly.
static const uint CollectionsBeforeMoving = 4;

// A pause may catch a busy thread while it waits. One that has waited through so many is idle.
static const uint MaxIdlePauses = 4;

// Every minor traces the live retained data again. With less nursery
// for each object, that eats much of what the heap gains.
static const size_t NurseryBytesPerRetainedObject = 1 * K;

// Every minor traces what was regained, and must not soon find that too dear and promote it again.
static const size_t HeapBytesPerRegainedObject = 4 * K;

// Retained data may take half of the heap, by Appel's rule. It is compacted at half of that, if half again is alive.
static const size_t CompactedPartsPerHeap = 4;
static const size_t FewSurvivorsPartsPerHeap = 2 * CompactedPartsPerHeap;

// Half the heap would have twice the collections, and those should still be only half of what is bearable.
static const double SlackFactor = 4;

static const uint StressMinorsPerMajor = 7;

NumaGenLocalPolicy::NumaGenLocalPolicy(const Settings& settings)
  : _settings(settings),
    _heap_bytes(settings.initial_bytes),
    _entry_at(settings.initial_bytes),
    _idle_pauses(MaxIdlePauses),
    _max_gaps(AlwaysToleratedGaps) {}

void NumaGenLocalPolicy::set_heap_bytes(size_t bytes) {
  if (bytes != _heap_bytes) {
    _heap_bytes = bytes;
    _excess_nanos = 0;
    _slack_nanos = 0;
  }
}

size_t NumaGenLocalPolicy::nursery_bytes(size_t retained_bytes) const {
  if (_settings.stress_interval != 0) {
    return _settings.stress_interval;
  }
  // Retained data can overflow the heap until the major that follows.
  return (_heap_bytes - MIN2(retained_bytes, _heap_bytes / 2)) / 2;
}

NumaGenLocalKind NumaGenLocalPolicy::next_collection(size_t retained_bytes) const {
  if (_settings.stress_interval != 0) {
    if (_minors_since_major == StressMinorsPerMajor / 2) {
      return NumaGenLocalKind::CompactingMinor;
    }
    return _minors_since_major >= StressMinorsPerMajor ? NumaGenLocalKind::Major : NumaGenLocalKind::Minor;
  }

  if (_retained_objects > nursery_bytes(retained_bytes) / NurseryBytesPerRetainedObject) {
    return NumaGenLocalKind::Major;
  }

  // Promotion is for good, and all that is later stored into a promoted object is
  // published. So the few survivors among dead retained data stay private.
  if (_live_bytes <= _heap_bytes / FewSurvivorsPartsPerHeap) {
    return retained_bytes > _heap_bytes / CompactedPartsPerHeap ? NumaGenLocalKind::CompactingMinor
                                                                : NumaGenLocalKind::Minor;
  }
  return retained_bytes > _heap_bytes / 2 ? NumaGenLocalKind::Major : NumaGenLocalKind::Minor;
}

void NumaGenLocalPolicy::record_collection(NumaGenLocalKind kind, size_t retained_objects, size_t live_bytes) {
  _minors_since_major = kind == NumaGenLocalKind::Major ? 0 : _minors_since_major + 1;
  _retained_objects = retained_objects;
  _live_bytes = live_bytes;
}

bool NumaGenLocalPolicy::rarely_escapes() const {
  return _recent_escaped_bytes < RareEscapes * _recent_bytes;
}

bool NumaGenLocalPolicy::should_move(uint heap_node, uint thread_node) {
  _collections_away = thread_node == heap_node ? 0 : (thread_node == _visited_node ? _collections_away + 1 : 1);
  _visited_node = thread_node;
  return _collections_away >= CollectionsBeforeMoving;
}

bool NumaGenLocalPolicy::wants_local_heap(uint64_t total_bytes, bool is_profiled) const {
  const bool has_waited = total_bytes >= _entry_at || (is_profiled && total_bytes >= _left_at + ProfiledRetryBytes);
  return _settings.mode == Mode::Always || (_settings.mode == Mode::Adaptive && has_waited);
}

void NumaGenLocalPolicy::record_pause(uint64_t total_bytes) {
  const bool was_busy = total_bytes - _paused_at >= _settings.initial_bytes / 2;
  _idle_pauses = was_busy ? 0 : MIN2(_idle_pauses + 1, MaxIdlePauses);
  _paused_at = total_bytes;
}

// A thread that has opted out may have lost only because its working data was public. That is worth one further trial.
bool NumaGenLocalPolicy::wants_to_regain(uint64_t total_bytes) const {
  return _settings.mode != Mode::Never && _idle_pauses < MaxIdlePauses && !(is_waiting(total_bytes) && _has_regained);
}

size_t NumaGenLocalPolicy::max_regained_objects() const {
  return _settings.initial_bytes / HeapBytesPerRegainedObject;
}

size_t NumaGenLocalPolicy::max_regained_bytes() const {
  return MIN2(NumaGenChunkBytes, _settings.initial_bytes / FewSurvivorsPartsPerHeap);
}

void NumaGenLocalPolicy::record_entry(bool has_regained) {
  _has_regained = has_regained;
  _opt_out_reason = nullptr;
}

void NumaGenLocalPolicy::record_surrender(uint64_t total_bytes, uint64_t served_bytes) {
  // A thread that did not even fill its nursery starts over, as a new thread does.
  _left_at = total_bytes;
  _entry_at = total_bytes + (served_bytes < nursery_bytes(0) ? _heap_bytes : 0);
  _retained_objects = 0;
  _live_bytes = 0;
}

size_t NumaGenLocalPolicy::record_opt_out(uint64_t total_bytes) {
  const size_t wait_bytes = _account.start_over();
  _left_at = total_bytes;
  _entry_at = total_bytes + wait_bytes;
  return wait_bytes;
}

NumaGenLocalPolicy::Legacy NumaGenLocalPolicy::legacy(uint64_t total_bytes) const {
  return is_waiting(total_bytes) ? Legacy{_account, _entry_at - total_bytes, _opt_out_reason, _has_regained}
                                 : Legacy{_account, 0, nullptr, _has_regained};
}

void NumaGenLocalPolicy::inherit(const Legacy& legacy) {
  _account = legacy.account;
  _entry_at = MAX2(_entry_at, legacy.wait_bytes);
  _opt_out_reason = legacy.opt_out_reason;
  _has_regained = legacy.has_regained;
}

bool NumaGenLocalPolicy::is_review_due(const NumaGenLocalPeriod& period) {
  return period.work.local_allocated_bytes >= ReviewBytes || period.collection + period.publication >= ReviewNanos;
}

static const char* reason_for_loss(const NumaGenLocalPeriod& period, double collection_nanos) {
  if (period.escaped_share() > 0.5) {
    return "most bytes escape";
  }
  return period.publication > collection_nanos ? "publishing costs too much" : "collecting costs too much";
}

void NumaGenLocalPolicy::record_escapes(const NumaGenLocalPeriod& period) {
  const double bytes = static_cast<double>(period.work.local_allocated_bytes);
  const double decay = RememberedBytes / (RememberedBytes + bytes);
  _recent_bytes = _recent_bytes * decay + bytes;
  _recent_escaped_bytes = _recent_escaped_bytes * decay + bytes * period.escaped_share();
}

// Filling a chunk again spares the eden a fresh one, and its gaps may cost what that is worth.
// A thread that does without pauses learns nothing about their price.
void NumaGenLocalPolicy::limit_gaps(const NumaGenLocalPeriod& period) {
  const double chunks = MAX2(1.0, static_cast<double>(period.work.local_allocated_bytes) / NumaGenChunkBytes);
  const double worth =
      rarely_escapes() ? RefillsOfWorstChunk * period.cpu / chunks : period.pause_per_byte * NumaGenChunkBytes;
  _max_gaps = MAX2(AlwaysToleratedGaps, static_cast<size_t>(worth / NumaGenLocalCosts::NanosPerGap));
}

NumaGenLocalPolicy::Verdict NumaGenLocalPolicy::review(const NumaGenLocalPeriod& period, bool has_room_to_grow) {
  record_escapes(period);
  limit_gaps(period);

  // A larger heap makes collections rarer, but leaves the cache, and does nothing for the barrier.
  const double bearable = GrowAbove * period.cpu + period.cache_gain();
  const double excess = period.collection - bearable;
  _excess_nanos = MAX2(0.0, _excess_nanos + excess);
  _slack_nanos = MAX2(0.0, _slack_nanos + bearable / SlackFactor - period.collection);
  const bool would_grow =
      excess > 0 && period.publication <= period.income() && has_room_to_grow && grown_bytes() > _heap_bytes;
  const double lasting_collection = period.collection - (would_grow ? excess : 0);
  if (!_account.book(period.income() - lasting_collection - period.publication) && _settings.mode == Mode::Adaptive) {
    _opt_out_reason = reason_for_loss(period, lasting_collection);
    return Verdict::OptOut;
  }

  // A short phase costs less than touching the memory would, now or when the phase is over.
  const double resizing_nanos = static_cast<double>(_heap_bytes) * NanosPerFreshByte;
  if (would_grow && _excess_nanos >= resizing_nanos) {
    return Verdict::Grow;
  }
  return _slack_nanos >= resizing_nanos && shrunk_bytes() < _heap_bytes ? Verdict::Shrink : Verdict::Keep;
}
