// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/local/numaGenLocalPolicy.hpp"

// Rough prices of each kind of work. Unlike a clock, they are not fooled when
// the thread is descheduled in the middle of it.
static const double NanosPerCollection = 1000;
static const double NanosPerFrame = 60;
static const double NanosPerTracedObject = 12;
static const double NanosPerCopiedByte = 0.1;
static const double NanosPerPublication = 20;
static const double NanosPerPublishedObject = 15;
static const double NanosPerTlab = 100;
static const double NanosPerGap = 30;

// What a byte gains from being allocated in memory that is still in cache.
static const double NanosSavedPerByte = 0.02;

// What the first touch of memory costs.
static const double NanosPerFreshByte = 0.5;

// Shares of the thread's CPU time.
static const double ShrinkBelow = 0.002;
static const double GrowAbove = 0.02;
static const double GatherBelow = 0.03;
static const double GatheringGrowAbove = 0.07;
static const double ToleratedLoss = 0.04;
static const double ToleratedLossIfPrivate = 0.2;
static const double RefillsOfWorstChunk = 0.04;

// A thread that lets less escape than this saves nearly all pauses, and most of the eden's memory.
static const double PrivateBelow = 0.028;

// One that lets more escape than this saves neither, so it must gain time.
static const double EscapingAbove = 0.2;

// A thread asks for concurrent cycles if this much of its nursery dies. One that falls a little short still saves
// memory with its heap, so EscapingAbove is more lenient.
static const double MostlyPrivateFrom = 0.875;

static const size_t AlwaysToleratedGaps = 64;
static const uint64_t StructureObjects = 16;

static const size_t ReviewBytes = 16 * M;
static const double ReviewNanos = 1e6;

// A review takes a system call, so a thread that keeps winning has them more rarely.
static const size_t SettledReviewBytes = 256 * M;

// One bad review may be a passing phase. Each opt-out doubles the wait for the
// next try, and a run of good reviews forgives.
static const uint LossesToOptOut = 2;
static const uint WinsToForgive = 8;
// A thread that has kept to itself for some time sits out a bad phase of the same length, up to this limit.
static const double MaxPatienceNanos = 100e6;
static const size_t MinRetryBytes = 64 * M;
static const size_t MaxRetryBytes = 4 * G;

// A trial can be ten times slower than shared mode, so it is a small part of the wait that would follow it.
static const size_t WaitPerTrial = 8;
static const size_t MaxTrialBytes = 32 * M;
// The threads that have opted out are the ones that an escape profile should explain.
static const size_t ProfiledRetryBytes = 256 * M;

// The scheduler often moves a thread away only briefly.
static const uint CollectionsBeforeMoving = 4;

// A pause may catch a busy thread while it waits. One that has waited through so many is idle.
static const uint MaxIdlePauses = 4;

// Every minor traces what was regained, and must not soon find that too dear and promote it again.
static const size_t HeapBytesPerRegainedObject = 4 * K;

static const uint StressMinorsPerMajor = 7;

NumaGenLocalPolicy::NumaGenLocalPolicy(const Settings& settings)
  : _settings(settings),
    _heap_bytes(settings.initial_bytes),
    _entry_at(settings.initial_bytes),
    _idle_pauses(MaxIdlePauses),
    _retry_bytes(MinRetryBytes),
    _max_gaps(AlwaysToleratedGaps) {}

void NumaGenLocalPolicy::set_heap_bytes(size_t bytes) {
  _heap_bytes = bytes;
  _excess_nanos = 0;
}

size_t NumaGenLocalPolicy::nursery_bytes(size_t old_data_bytes) const {
  if (_settings.stress_interval != 0) {
    return _settings.stress_interval;
  }
  // Old data can overflow the heap until the major that follows.
  return (_heap_bytes - MIN2(old_data_bytes, _heap_bytes / 2)) / 2;
}

NumaGenLocalKind NumaGenLocalPolicy::next_collection(size_t old_data_bytes) const {
  if (_settings.stress_interval != 0) {
    if (_minors_since_major == StressMinorsPerMajor / 2) {
      return NumaGenLocalKind::CompactingMinor;
    }
    return _minors_since_major >= StressMinorsPerMajor ? NumaGenLocalKind::Major : NumaGenLocalKind::Minor;
  }

  // Every minor traces the live old data again. That may eat only half of what the nursery gains.
  const double retrace_nanos = static_cast<double>(_retained_objects) * NanosPerTracedObject;
  const double gain_nanos = static_cast<double>(nursery_bytes(old_data_bytes)) * NanosSavedPerByte;
  if (retrace_nanos > gain_nanos / 2) {
    return NumaGenLocalKind::Major;
  }

  // Promotion is for good, and all that is later stored into a promoted object is
  // published. So the few survivors among dead old data stay private.
  if (_live_bytes <= _heap_bytes / 8) {
    return old_data_bytes > _heap_bytes / 4 ? NumaGenLocalKind::CompactingMinor : NumaGenLocalKind::Minor;
  }
  return old_data_bytes > _heap_bytes / 2 ? NumaGenLocalKind::Major : NumaGenLocalKind::Minor;
}

void NumaGenLocalPolicy::record_collection(NumaGenLocalKind kind, size_t retained_objects, size_t live_bytes) {
  _minors_since_major = kind == NumaGenLocalKind::Major ? 0 : _minors_since_major + 1;
  _retained_objects = retained_objects;
  _live_bytes = live_bytes;
}

bool NumaGenLocalPolicy::is_mostly_private(uint64_t died_bytes, uint64_t allocated_bytes) {
  return static_cast<double>(died_bytes) >= MostlyPrivateFrom * static_cast<double>(allocated_bytes);
}

bool NumaGenLocalPolicy::should_move(uint heap_node, uint thread_node) {
  _collections_away = thread_node == heap_node ? 0 : (thread_node == _visited_node ? _collections_away + 1 : 1);
  _visited_node = thread_node;
  return _collections_away >= CollectionsBeforeMoving;
}

void NumaGenLocalPolicy::add_patience(double nanos) {
  _patience_nanos = clamp(_patience_nanos + nanos, 0.0, MaxPatienceNanos);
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
  const bool is_waiting = _has_opted_out && total_bytes < _entry_at;
  return _settings.mode != Mode::Never && _idle_pauses < MaxIdlePauses && !(is_waiting && _has_regained);
}

size_t NumaGenLocalPolicy::max_regained_objects() const {
  return _settings.initial_bytes / HeapBytesPerRegainedObject;
}

size_t NumaGenLocalPolicy::max_regained_bytes() const {
  return MIN2(NumaGenChunkBytes, _settings.initial_bytes / 8);
}

bool NumaGenLocalPolicy::is_on_trial(uint64_t served_bytes) const {
  return served_bytes < MIN2(_retry_bytes / WaitPerTrial, MaxTrialBytes);
}

NumaGenLocalPolicy::Verdict NumaGenLocalPolicy::pardon(Verdict verdict) {
  _losing_reviews = 0;
  return verdict == Verdict::OptOut ? Verdict::Keep : verdict;
}

void NumaGenLocalPolicy::record_surrender(uint64_t total_bytes, uint64_t served_bytes) {
  // A thread that did not even fill its nursery starts over, as a new thread does.
  _has_opted_out = false;
  _left_at = total_bytes;
  _entry_at = total_bytes + (served_bytes < nursery_bytes(0) ? _heap_bytes : 0);
  _retained_objects = 0;
  _live_bytes = 0;
}

size_t NumaGenLocalPolicy::record_opt_out(uint64_t total_bytes) {
  _has_opted_out = true;
  _left_at = total_bytes;
  _entry_at = total_bytes + _retry_bytes;
  _retry_bytes = MIN2(2 * _retry_bytes, MaxRetryBytes);
  _losing_reviews = 0;
  return _entry_at - total_bytes;
}

double NumaGenLocalPolicy::collection_nanos(const NumaGenCounters& work) {
  return static_cast<double>(work.collections()) * NanosPerCollection +
         static_cast<double>(work.traced_frames) * NanosPerFrame +
         static_cast<double>(work.traced_objects) * NanosPerTracedObject +
         static_cast<double>(work.copied_bytes + work.promoted_bytes) * NanosPerCopiedByte;
}

double NumaGenLocalPolicy::barrier_nanos(const NumaGenCounters& work) {
  return static_cast<double>(work.publications) * NanosPerPublication +
         static_cast<double>(work.published_objects) * NanosPerPublishedObject +
         static_cast<double>(work.local_tlabs - work.gap_tlabs) * NanosPerTlab +
         static_cast<double>(work.gap_tlabs) * NanosPerGap;
}

bool NumaGenLocalPolicy::is_review_due(const NumaGenCounters& work) const {
  return work.local_allocated_bytes >= (_winning_reviews >= WinsToForgive ? SettledReviewBytes : ReviewBytes) ||
         work.escaped_bytes() >= ReviewBytes / 2 || collection_nanos(work) + barrier_nanos(work) >= ReviewNanos;
}

NumaGenLocalPolicy::Verdict NumaGenLocalPolicy::review(const NumaGenCounters& work, double cpu_nanos,
                                                       bool has_room_to_grow) {
  const double collection = collection_nanos(work);
  const double barrier = barrier_nanos(work);
  const double gain = static_cast<double>(work.died_locally_bytes) * NanosSavedPerByte;
  const double escaped = static_cast<double>(work.escaped_bytes());
  const double allocated = static_cast<double>(work.local_allocated_bytes);
  const bool is_private = escaped < PrivateBelow * allocated;
  const bool is_escaping = escaped > EscapingAbove * allocated;
  const double tolerated = gain + (is_private ? ToleratedLossIfPrivate : (is_escaping ? 0 : ToleratedLoss)) * cpu_nanos;

  const double chunks = MAX2(1.0, allocated / NumaGenChunkBytes);
  _max_gaps = MAX2(AlwaysToleratedGaps, static_cast<size_t>(RefillsOfWorstChunk * cpu_nanos / chunks / NanosPerGap));

  // A structure that is built among garbage, and then published whole, spoils a card for each of its
  // objects. A minor in between would have gathered them, so such a thread does better with a small heap.
  const bool scatters = work.handed_over_bytes > MAX2(4 * work.escaped_bytes(), work.local_allocated_bytes / 16);
  _is_gathering = (_is_gathering || scatters) && work.published_objects > StructureObjects * work.publications;

  // A larger heap makes collections rarer, but does nothing for the barrier.
  const double excess = collection - (_is_gathering ? GatheringGrowAbove : GrowAbove) * cpu_nanos;
  _excess_nanos = MAX2(0.0, _excess_nanos + excess);
  const bool would_grow = excess > 0 && barrier <= tolerated && has_room_to_grow && grown_bytes() > _heap_bytes;
  // A short phase of much survival costs less than the memory would.
  if (would_grow && _excess_nanos >= static_cast<double>(_heap_bytes) * NanosPerFreshByte) {
    return Verdict::Grow;
  }
  _loss_reason = nullptr;
  if (escaped > allocated / 2) {
    _loss_reason = "most bytes escape";
  } else if ((would_grow ? 0 : collection) + barrier > tolerated) {
    _loss_reason = would_grow || barrier > collection ? "publishing costs too much" : "collecting costs too much";
  }
  if (_loss_reason != nullptr) {
    _winning_reviews = 0;
    add_patience(-cpu_nanos);
    const bool gives_up =
        _settings.mode == Mode::Adaptive && ++_losing_reviews >= LossesToOptOut && _patience_nanos == 0;
    return gives_up ? Verdict::OptOut : Verdict::Keep;
  }

  add_patience(is_private ? cpu_nanos : 0);
  _losing_reviews = 0;
  if (++_winning_reviews >= WinsToForgive) {
    _retry_bytes = MinRetryBytes;
  }
  const bool is_idle = collection < ShrinkBelow * cpu_nanos && shrunk_bytes() >= _settings.initial_bytes;
  const bool should_gather = _is_gathering && scatters && collection < GatherBelow * cpu_nanos;
  return (is_idle || should_gather) && shrunk_bytes() < _heap_bytes ? Verdict::Shrink : Verdict::Keep;
}
