// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/local/numaGenAdoption.hpp"
#include "gc/numagen/local/numaGenLocalCollection.hpp"
#include "gc/numagen/local/numaGenLocalVerifier.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/memory/numaGenHoles.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/numa/numaGenPinning.hpp"
#include "gc/numagen/profile/numaGenEscapeProfiler.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "jfr/jfrEvents.hpp"
#include "logging/log.hpp"
#include "memory/resourceArea.hpp"
#include "memory/universe.hpp"
#include "runtime/init.hpp"
#include "runtime/javaThread.inline.hpp"
#include "runtime/os.hpp"
#include "runtime/thread.inline.hpp"

// Keeps refills rare when thousands of threads share the eden.
static const size_t MinSharedTlabWords = 2 * K / HeapWordSize;

NumaGenLocalPolicy::Settings NumaGenMutator::_settings;
NumaGenLegacies* NumaGenMutator::_legacies = nullptr;
double NumaGenMutator::_pause_nanos_per_byte = 0;

void NumaGenMutator::initialize(const NumaGenLocalPolicy::Settings& settings) {
  _settings = settings;
  _legacies = new NumaGenLegacies();
}

NumaGenMutator* NumaGenMutator::of(JavaThread* thread) {
  NumaGenThreadData* const data = NumaGenThreadData::of(thread);
  if (data->mutator() == nullptr) {
    data->set_mutator(new NumaGenMutator(thread));
  }
  return data->mutator();
}

NumaGenMutator::NumaGenMutator(JavaThread* thread)
  : _thread(thread), _heap(thread), _policy(_settings), _pretenurer(thread) {}

NumaGenCounters& NumaGenMutator::counters() const {
  return NumaGenThreadData::of(_thread)->counters();
}

// Allocated privately, and not yet known to have died or escaped.
uint64_t NumaGenMutator::private_bytes() const {
  return counters().local_allocated_bytes - counters().died_locally_bytes - counters().escaped_bytes();
}

void NumaGenMutator::add_uncounted(NumaGenCounters* counters, uint64_t total_bytes) const {
  const uint64_t pretenured = _pretenurer.total_bytes() - _pretenured_bytes;
  counters->shared_allocated_bytes += pretenured;
  (is_local() ? counters->local_allocated_bytes : counters->shared_allocated_bytes) +=
      total_bytes - _counted_bytes - pretenured;
}

void NumaGenMutator::count_allocation() {
  add_uncounted(&counters(), _thread->allocated_bytes());
  _counted_bytes = _thread->allocated_bytes();
  _pretenured_bytes = _pretenurer.total_bytes();
}

NumaGenCounters NumaGenMutator::current_counters() const {
  NumaGenCounters result = counters();
  add_uncounted(&result, _thread->cooked_allocated_bytes());
  return result;
}

// The thread's next allocation outside a TLAB is this public one.
void NumaGenMutator::count_public_allocation(size_t words) {
  counters().shared_allocated_bytes += words * HeapWordSize;
  _counted_bytes += words * HeapWordSize;
}

size_t NumaGenMutator::take_unreported_bytes(size_t minimum) {
  const size_t bytes = _counted_bytes - _reported_bytes;
  if (bytes < minimum) {
    return 0;
  }
  _reported_bytes = _counted_bytes;
  return bytes;
}

void NumaGenMutator::retire_tlab() {
  _thread->retire_tlab();
  count_allocation();
}

// Until the VM is up, a thread can neither collect nor wait for a pause.
static NumaGenEden::Credit credit() {
  return is_init_completed() ? NumaGenEden::Credit::Budget : NumaGenEden::Credit::Overdraft;
}

bool NumaGenMutator::try_resize(size_t bytes) {
  // A heap that is forced on makes no claim, and takes chunks while there are any.
  const size_t claim = _settings.mode == NumaGenLocalPolicy::Mode::Always ? 0 : bytes;
  if (claim < _reserved_bytes) {
    NumaGenEden::budget().drop_claim(_last_node, _reserved_bytes - claim);
  } else if (claim > _reserved_bytes && !NumaGenEden::budget().try_claim(_last_node, claim - _reserved_bytes)) {
    return false;
  }
  _reserved_bytes = claim;
  _policy.set_heap_bytes(bytes);
  return true;
}

void NumaGenMutator::renew_nursery() {
  _heap.nursery().renew(_policy.nursery_bytes(_heap.retained_bytes()), _policy.max_gaps_per_chunk());
}

uint NumaGenMutator::allocation_node() {
  _last_node = NumaGenNuma::current_node();
  return NumaGenNuma::allocation_node(_last_node);
}

// What a compiler thread allocates is bound for compiled code, and so must be public.
bool NumaGenMutator::may_have_heap() const {
  return is_init_completed() && !_thread->is_Compiler_thread() && !_thread->is_exiting();
}

bool NumaGenMutator::try_take_heap(uint node) {
  if (!try_resize(_policy.heap_bytes()) && !try_resize(_settings.initial_bytes)) {
    return false;
  }
  NumaGenNursery& nursery = _heap.nursery();
  nursery.set_node(node);
  NumaGenChunk* const first = nursery.take_clean_chunk(credit());
  if (first == nullptr) {
    NumaGenEden::budget().drop_claim(_last_node, _reserved_bytes);
    _reserved_bytes = 0;
    return false;
  }
  // A chunk that spilled from another node is better than none.
  nursery.set_node(first->node());
  nursery.recycle(first);
  renew_nursery();

  retire_tlab();
  NumaGenThreadData::of(_thread)->set_local(true);
  // A period goes on across a surrender, or frequent pauses would hide all costs.
  if (counters().opt_ins++ == 0 || _policy.opt_out_reason() != nullptr) {
    start_review_period();
  }
  _entered_at = _collected_at = counters().local_allocated_bytes;
  return true;
}

bool NumaGenMutator::try_enter() {
  if (!_policy.wants_local_heap(_counted_bytes, NumaGenEscapeProfiler::is_on()) || !may_have_heap() ||
      !try_take_heap(allocation_node())) {
    return false;
  }
  _policy.record_entry(false /* has_regained */);
  return true;
}

// An agent that has suspended the thread may be holding its objects.
bool NumaGenMutator::wants_to_regain() const {
  return _policy.wants_to_regain(_counted_bytes) && may_have_heap() && !_thread->is_obj_deopt_suspend();
}

void NumaGenMutator::regain(const GrowableArrayView<oopDesc*>& objects) {
  if (!try_take_heap(NumaGenNuma::allocation_node(_last_node))) {
    return;
  }
  _policy.record_entry(true /* has_regained */);
  const size_t bytes = NumaGenAdoption::run(&_heap, objects) * HeapWordSize;
  counters().regained_bytes += bytes;
  counters().local_allocated_bytes += bytes;
}

void NumaGenMutator::leave() {
  retire_tlab();
  counters().surrendered_bytes += private_bytes();
  if (!Universe::heap()->is_stw_gc_active()) {
    _heap.make_parsable();
    _pretenurer.samples().follow([](oop obj) { return NumaGenTables::is_public(obj) ? obj : oop(nullptr); });
  }
  _heap.surrender();
  NumaGenEden::budget().drop_claim(_last_node, _reserved_bytes);
  _reserved_bytes = 0;
  _private_pins = 0;
  NumaGenThreadData::of(_thread)->set_local(false);
}

void NumaGenMutator::surrender() {
  if (is_local()) {
    leave();
    _policy.record_surrender(_counted_bytes, counters().local_allocated_bytes - _entered_at);
  } else {
    count_allocation();
  }
}

void NumaGenMutator::before_exit() {
  _pretenurer.retire_buffer();
  surrender();
  _pretenurer.surrender();
  if (_pool != NumaGenLegacies::NoPool) {
    _legacies->leave(_pool, _policy.legacy(_counted_bytes));
  }
}

void NumaGenMutator::surrender_to_pause() {
  _pretenurer.retire_buffer();
  surrender();
  _pretenurer.surrender();
  _policy.record_pause(_counted_bytes);
}

// Returns the CPU time since the last one began.
double NumaGenMutator::start_review_period() {
  const jlong cpu_nanos_before = _cpu_nanos_at_last_review;
  _at_last_review = counters();
  _costs.start_period();
  _cpu_nanos_at_last_review = os::thread_cpu_time(_thread);
  return static_cast<double>(_cpu_nanos_at_last_review - cpu_nanos_before);
}

bool NumaGenMutator::has_room_to_grow() const {
  return _settings.mode == NumaGenLocalPolicy::Mode::Always ||
         NumaGenEden::budget().could_claim(_policy.grown_bytes() - _reserved_bytes);
}

void NumaGenMutator::opt_out(const NumaGenCounters& work) {
  counters().opt_outs++;
  leave();
  const size_t retry_bytes = _policy.record_opt_out(_counted_bytes);
  log_debug(gc, local)("Opt out: %s. Allocated " UINT64_FORMAT "K, escaped " UINT64_FORMAT
                       "K, heap %zuK, next try after %zuM",
                       _policy.opt_out_reason(), work.local_allocated_bytes / K, work.escaped_bytes() / K,
                       _policy.heap_bytes() / K, retry_bytes / M);
  EventNumaGenOptOut::commit(_policy.opt_out_reason(), work.local_allocated_bytes, work.escaped_bytes(),
                             _policy.heap_bytes(), retry_bytes);
}

void NumaGenMutator::review() {
  const NumaGenCounters work = counters().since(_at_last_review);
  NumaGenLocalPeriod period = {work, 0, _costs.collection_nanos(), _costs.publication_nanos(work),
                               _pause_nanos_per_byte};
  if (!NumaGenLocalPolicy::is_review_due(period)) {
    return;
  }
  period.cpu = start_review_period();
  const NumaGenLocalPolicy::Verdict verdict = _policy.review(period, has_room_to_grow());
  if (verdict == NumaGenLocalPolicy::Verdict::Grow) {
    // If another thread has just taken the room, the next review will find none.
    try_resize(_policy.grown_bytes());
  } else if (verdict == NumaGenLocalPolicy::Verdict::Shrink) {
    try_resize(_policy.shrunk_bytes());
  }

  log_trace(gc, local)("Review: allocated " UINT64_FORMAT "K, escaped " UINT64_FORMAT "K, " UINT64_FORMAT
                       " publications, handed over " UINT64_FORMAT "K, " UINT64_FORMAT
                       " objects traced, CPU %.3fms, heap now %zuK. Collecting %.3fms, publishing %.3fms, "
                       "pauses %.3fns for each byte, income %.3fms, balance %.3fms, at most %zu gaps",
                       work.local_allocated_bytes / K, work.escaped_bytes() / K, work.publications,
                       work.handed_over_bytes / K, work.traced_objects, period.cpu / NANOSECS_PER_MILLISEC,
                       _policy.heap_bytes() / K, period.collection / NANOSECS_PER_MILLISEC,
                       period.publication / NANOSECS_PER_MILLISEC, period.pause_per_byte,
                       period.income() / NANOSECS_PER_MILLISEC, _policy.balance_nanos() / NANOSECS_PER_MILLISEC,
                       _policy.max_gaps_per_chunk());
  if (verdict == NumaGenLocalPolicy::Verdict::OptOut) {
    opt_out(work);
  }
}

void NumaGenMutator::follow_thread() {
  const uint node = allocation_node();
  _has_moved = _policy.should_move(_heap.nursery().node(), node);
  if (_has_moved) {
    _heap.move_to(node);
  }
}

void NumaGenMutator::collect() {
  const jlong start = os::javaTimeNanos();
  retire_tlab();
  const uint64_t private_before = private_bytes();

  // Only a major takes the retained data along to a new node.
  const NumaGenLocalKind kind = _has_moved ? NumaGenLocalKind::Major : _policy.next_collection(_heap.retained_bytes());
  const bool is_major = kind == NumaGenLocalKind::Major;
  const size_t max_chunks = _policy.heap_bytes() / NumaGenChunkBytes + 2;
  const NumaGenLocalCollection::Result result =
      NumaGenLocalCollection(_heap, kind).run(max_chunks, &_pretenurer.samples());
  const size_t kept_bytes = (result.retained_words + result.copied_words) * HeapWordSize;
  _policy.record_collection(kind, result.retained_objects, MIN2(kept_bytes, _heap.retained_bytes()));
  const jlong nanos = os::javaTimeNanos() - start;
  _costs.record_collection(nanos, result.objects + result.retained_objects + result.frames,
                           (result.copied_words + result.promoted_words) * HeapWordSize);

  NumaGenCounters& total = counters();
  (is_major ? total.major_collections : total.minor_collections)++;
  total.local_collection_nanos += nanos;
  total.traced_frames += result.frames;
  total.traced_objects += result.objects;
  total.copied_bytes += result.copied_words * HeapWordSize;
  total.promoted_bytes += result.promoted_words * HeapWordSize;
  total.died_locally_bytes += private_before - kept_bytes - result.promoted_words * HeapWordSize;

  log_debug(gc, local)("%s: allocated " UINT64_FORMAT
                       "K, copied %zuK, promoted %zuK, old data %zuK, frames %zu, %.3fms",
                       is_major ? "Major" : "Minor", (total.local_allocated_bytes - _collected_at) / K,
                       result.copied_words * HeapWordSize / K, result.promoted_words * HeapWordSize / K,
                       _heap.retained_bytes() / K, result.frames, static_cast<double>(nanos) / NANOSECS_PER_MILLISEC);
  _collected_at = total.local_allocated_bytes;

  if (NumaGenVerify) {
    NumaGenLocalVerifier::verify_after_collection(_thread);
  }
  if (result.ran_out_of_memory) {
    surrender();
    return;
  }
  review();
  if (is_local()) {
    follow_thread();
    renew_nursery();
  }
}

void NumaGenMutator::settle_in() {
  ResourceMark rm;
  NumaGenPinning::pin_current_mutator();
  _pool = NumaGenLegacies::pool_of(_thread->name());
  if (counters().opt_ins == 0) {
    _policy.inherit(_legacies->find(_pool));
  }
}

void NumaGenMutator::begin_allocation() {
  count_allocation();
  if (_pool == NumaGenLegacies::NoPool && _counted_bytes >= _settings.initial_bytes) {
    settle_in();
  }
}

MemRegion NumaGenMutator::allocate_tlab(size_t min_words, size_t desired_words) {
  begin_allocation();
  if (min_words > NumaGenMaxSmallWords) {
    return MemRegion();
  }
  const size_t max_words = MAX3(min_words, MinSharedTlabWords, _pretenurer.max_tlab_words());
  if (is_local() || try_enter()) {
    return _heap.nursery().allocate_tlab(min_words, max_words, credit());
  }
  return NumaGenSharedChunks::allocate_tlab(allocation_node(), min_words,
                                            clamp(desired_words, MinSharedTlabWords, max_words), credit());
}

static bool may_be_private(size_t words, const NumaGenLocalPolicy& policy) {
  return words <= MAX2(NumaGenMaxSmallWords, policy.max_private_bytes() / HeapWordSize);
}

bool NumaGenMutator::would_collect_for(size_t words) {
  // The failed request for a TLAB was at least this large.
  const size_t needed = MAX2(words, ThreadLocalAllocBuffer::min_size());
  return is_local() && may_be_private(words, _policy) && !_heap.nursery().has_allowance_for(needed);
}

HeapWord* NumaGenMutator::try_allocate_public(size_t words) {
  assert(is_local(), "the TLAB is public");
  HeapWord* const result = words <= NumaGenMaxSmallWords ? _heap.allocate_public(words, credit()) : nullptr;
  if (result != nullptr) {
    _thread->incr_allocated_bytes(words * HeapWordSize);
    count_public_allocation(words);
  }
  return result;
}

HeapWord* NumaGenMutator::allocate_after_pause(size_t words, HeapWord* reserved) {
  // A public object would take what is stored in it out of the heap that the thread has just been given.
  HeapWord* const result = is_local() && words <= NumaGenMaxSmallWords ? _heap.allocate(words, credit()) : nullptr;
  if (result != nullptr) {
    NumaGenHoles::make(reserved, reserved + words);
    return result;
  }
  count_public_allocation(words);
  return reserved;
}

HeapWord* NumaGenMutator::allocate(size_t words) {
  begin_allocation();
  if (would_collect_for(words)) {
    // Collecting would put off a pause that is due, or move a pinned array.
    if (NumaGenEden::budget().has_ended()) {
      return nullptr;
    }
    if (_private_pins > 0) {
      surrender();
    } else {
      collect();
    }
  }
  if (may_be_private(words, _policy) && (is_local() || try_enter())) {
    return _heap.allocate(words, credit());
  }
  HeapWord* const result = NumaGenSharedChunks::allocate(allocation_node(), words, credit());
  if (result != nullptr) {
    count_public_allocation(words);
  }
  return result;
}
