// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.inline.hpp"
#include "code/nmethod.hpp"
#include "gc/numagen/barrier/numaGenBarrierSet.hpp"
#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/control/numaGenCycleThread.hpp"
#include "gc/numagen/control/numaGenEarlyPauses.hpp"
#include "gc/numagen/control/numaGenInitialHeap.hpp"
#include "gc/numagen/control/numaGenMigrationThread.hpp"
#include "gc/numagen/control/numaGenPageCollapser.hpp"
#include "gc/numagen/control/numaGenPauses.hpp"
#include "gc/numagen/control/numaGenPretoucher.hpp"
#include "gc/numagen/control/numaGenSettings.hpp"
#include "gc/numagen/control/numaGenVMOperations.hpp"
#include "gc/numagen/inspection/numaGenHeapWalk.hpp"
#include "gc/numagen/inspection/numaGenVerifier.hpp"
#include "gc/numagen/local/numaGenArrayAllocator.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHoles.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"
#include "gc/numagen/memory/numaGenSharedChunks.hpp"
#include "gc/numagen/migration/numaGenUseSampler.hpp"
#include "gc/numagen/numaGenHeap.hpp"
#include "gc/numagen/pretenuring/numaGenFreeLists.hpp"
#include "gc/numagen/pretenuring/numaGenPretenuredChunks.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "gc/numagen/pretenuring/numaGenSiteSamples.hpp"
#include "gc/numagen/profile/numaGenEscapeProfiler.hpp"
#include "gc/numagen/remset/numaGenOldStores.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/numagen/service/numaGenBeans.hpp"
#include "gc/numagen/service/numaGenCommands.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "gc/numagen/service/numaGenEscapeReport.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/numagen/service/numaGenPrinter.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/numagen/tracing/numaGenDeathWatch.hpp"
#include "gc/shared/collectedHeap.inline.hpp"
#include "gc/shared/gcArguments.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"
#include "memory/classLoaderMetaspace.hpp"
#include "memory/reservedSpace.hpp"
#include "memory/universe.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/init.hpp"
#include "runtime/java.hpp"
#include "runtime/threadSMR.inline.hpp"
#include "runtime/vmThread.hpp"

jint NumaGenHeap::initialize() {
  NumaGenMutator::initialize(NumaGenSettings::for_local_heaps());
  NumaGenNuma::initialize();
  NumaGenPublisher::initialize();
  NumaGenEscapeProfiler::initialize();

  const ReservedHeapSpace space = Universe::reserve_heap(MaxHeapSize, HeapAlignment);
  initialize_reserved_region(space);
  if (!NumaGenChunks::initialize(space, InitialHeapSize)) {
    vm_shutdown_during_initialization("Could not commit the initial heap");
    return JNI_ENOMEM;
  }
  NumaGenOldMarks::initialize();
  NumaGenRememberedSets::initialize();
  NumaGenKeptChunks::initialize();
  NumaGenStatistics::initialize();
  const char* const obstacle = NumaGenNuma::migrates() ? NumaGenUseSampler::initialize() : nullptr;
  if (obstacle != nullptr) {
    log_info(gc)("NUMA migration is off: %s", obstacle);
    NumaGenNuma::stop_migrating();
  }
  _director = new NumaGenDirector(NumaGenSettings::for_director());
  _board = new NumaGenRequestBoard();
  NumaGenEden::initialize();
  NumaGenEden::reset(_director->sizing().eden_budget());
  NumaGenSharedChunks::initialize();
  NumaGenSites::initialize();
  NumaGenSiteSamples::initialize();
  NumaGenFreeLists::initialize();
  NumaGenPretenuredChunks::initialize();
  NumaGenPretenuredChunks::start_eden(_director->max_pretenured_bytes(), _director->max_pretenured_in_chunks());
  NumaGenOldStores::set_max_copied_bytes(_director->sizing().goal().card_work() / ParallelGCThreads);

  // No thread can be created without it.
  BarrierSet::set_barrier_set(new NumaGenBarrierSet());

  _workers = new NumaGenWorkers(NumaGenSettings::for_workers());
  _workers->initialize_workers();
  NumaGenNuma::set_workers(_workers);
  if (AlwaysPreTouch) {
    NumaGenInitialHeap::pretouch(_workers);
  }
  _monitoring = new NumaGenMonitoring();
  _beans = new NumaGenBeans(_monitoring);
  _early_pauses = new NumaGenEarlyPauses(_monitoring, _beans, _director);

  _pretoucher = new NumaGenPretoucher(_director->sizing().expected_copies());

  NumaGenPrinter::log_configuration(space.page_size());
  return JNI_OK;
}

// The reference processors need the java.lang.ref classes.
void NumaGenHeap::post_initialize() {
  CollectedHeap::post_initialize();
  NumaGenDeathWatch::initialize();
  const auto resize_tlabs = []() { named_heap<NumaGenHeap>(NumaGen)->resize_all_tlabs(); };
  _pauses = new NumaGenPauses(
      {_director, _board, _workers, &_census, _monitoring, _beans, _early_pauses, _pretoucher, resize_tlabs});
  _cycle_thread = new NumaGenCycleThread(_pauses);
  if (NumaGenNuma::migrates()) {
    _migration_thread = new NumaGenMigrationThread(_director, _board, NumaGenSettings::for_migration());
  }
  if (NumaGenPageCollapser::is_needed()) {
    _collapser = new NumaGenPageCollapser();
  }
  NumaGenCommands::register_all();
  NumaGenEscapeReport::follow_flags();
}

void NumaGenHeap::stop() {
  if (_migration_thread != nullptr) {
    _migration_thread->stop();
  }
  if (_collapser != nullptr) {
    _collapser->stop();
  }
  _pretoucher->stop();
  _cycle_thread->stop();
}

void NumaGenHeap::initialize_serviceability() {
  _monitoring->create_counters();
  NumaGenCpuTime::create_counters();
  _beans->initialize();
}

// A dump uses no more workers than are active, and the last pause may have needed only one.
WorkerThreads* NumaGenHeap::safepoint_workers() {
  if (!is_stw_gc_active()) {
    _workers->set_active_workers(_workers->max_workers());
  }
  return _workers;
}

void NumaGenHeap::gc_threads_do(ThreadClosure* tc) const {
  _workers->threads_do(tc);
  tc->do_thread(_pretoucher);
  if (_collapser != nullptr) {
    tc->do_thread(_collapser);
  }
  if (_cycle_thread != nullptr) {
    _cycle_thread->threads_do(tc);
  }
  if (_migration_thread != nullptr) {
    tc->do_thread(_migration_thread);
  }
}

void NumaGenHeap::safepoint_synchronize_begin() {
  SuspendibleThreadSet::synchronize();
}

void NumaGenHeap::safepoint_synchronize_end() {
  SuspendibleThreadSet::desynchronize();
}

size_t NumaGenHeap::capacity() const {
  return NumaGenChunks::pools()->committed_chunks() * NumaGenChunkBytes;
}

size_t NumaGenHeap::used() const {
  return _monitoring->used();
}

// Threads allocate without the Heap_lock, and count a chunk just before it is committed.
size_t NumaGenHeap::unused() const {
  const size_t used_bytes = used();
  return MAX2(capacity(), used_bytes) - used_bytes;
}

MemoryUsage NumaGenHeap::memory_usage() {
  const size_t committed = capacity();
  return MemoryUsage(InitialHeapSize, MIN2(used(), committed), committed, max_capacity());
}

bool NumaGenHeap::is_in(const void* p) const {
  return _reserved.contains(p) && NumaGenChunks::pools()->home(NumaGenChunks::index_of(p)) != NumaGenChunkPools::NoNode;
}

size_t NumaGenHeap::tlab_capacity(Thread* thread) const {
  return NumaGenEden::budget().limit();
}

size_t NumaGenHeap::tlab_used(Thread* thread) const {
  return _monitoring->used(NumaGenMonitoring::Eden);
}

size_t NumaGenHeap::max_tlab_size() const {
  return NumaGenChunkWords;
}

size_t NumaGenHeap::unsafe_max_tlab_alloc(Thread* thread) const {
  return NumaGenChunkBytes;
}

// Most calls only read: the eden has not grown, and the thread has too little to report.
void NumaGenHeap::follow_allocation(NumaGenMutator* mutator) {
  _monitoring->follow_eden();
  _pretoucher->follow_eden();
  const size_t bytes = is_init_completed() ? mutator->take_unreported_bytes(NumaGenEarlyPauses::report_bytes()) : 0;
  if (bytes != 0 && _early_pauses->report_allocation(mutator->last_node(), bytes)) {
    // Monitors hear of each eden's worth, as they would from another collector.
    _beans->try_notify_of_recycling();
  }
}

HeapWord* NumaGenHeap::allocate_new_tlab(size_t min_size, size_t requested_size, size_t* actual_size) {
  NumaGenMutator* const mutator = NumaGenMutator::of(JavaThread::current());
  const MemRegion tlab = mutator->allocate_tlab(min_size, requested_size);
  follow_allocation(mutator);
  *actual_size = tlab.word_size();
  return tlab.start();
}

HeapWord* NumaGenHeap::mem_allocate(size_t size, bool* gc_overhead_limit_was_exceeded) {
  NumaGenMutator* const mutator = NumaGenMutator::of(JavaThread::current());
  NumaGenEscapeProfiler::recompile_caught_code();
  if (NumaGenVerify && mutator->would_collect_for(size)) {
    NumaGenVerifier::verify_if_due();
  }

  while (true) {
    // No pause can start before the request: this thread is not at a safepoint.
    const uint collections = total_collections();
    HeapWord* const result = mutator->allocate(size);
    if (result != nullptr) {
      follow_allocation(mutator);
      return result;
    }
    VM_NumaGenCollectForAllocation op(_pauses, size, NumaGenNuma::allocation_node(), collections);
    VMThread::execute(&op);
    if (op.gc_succeeded()) {
      *gc_overhead_limit_was_exceeded = op.is_thrashing();
      return op.result() == nullptr ? nullptr : mutator->allocate_after_pause(size, op.result());
    }
  }
}

oop NumaGenHeap::array_allocate(Klass* klass, size_t size, int length, bool do_zero, TRAPS) {
  if (do_zero && NumaGenArrayAllocator::is_for(size)) {
    return NumaGenArrayAllocator(klass, size, length, THREAD).allocate();
  }
  return CollectedHeap::array_allocate(klass, size, length, do_zero, THREAD);
}

static NumaGenRequest full_request_for(GCCause::Cause cause) {
  const bool is_explicit = GCCause::is_user_requested_gc(cause) || GCCause::is_serviceability_requested_gc(cause) ||
                           cause == GCCause::_wb_full_gc;
  return is_explicit ? NumaGenRequest::ExplicitFull : NumaGenRequest::MetadataFull;
}

// What the rest of the VM means by a cause.
static NumaGenRequest request_for(GCCause::Cause cause, bool marks_concurrently) {
  if (cause == GCCause::_wb_young_gc || cause == GCCause::_scavenge_alot) {
    return NumaGenRequest::YoungPause;
  }
  if (marks_concurrently && cause == GCCause::_wb_breakpoint) {
    return NumaGenRequest::Breakpoint;
  }
  if (marks_concurrently && GCCause::is_codecache_requested_gc(cause)) {
    return NumaGenRequest::Metadata;
  }
  if (marks_concurrently && GCCause::is_user_requested_gc(cause) && ExplicitGCInvokesConcurrent) {
    return NumaGenRequest::Explicit;
  }
  return full_request_for(cause);
}

void NumaGenHeap::collect(GCCause::Cause cause) {
  if (cause == GCCause::_java_lang_system_gc) {
    NumaGenMutator::of(JavaThread::current())->before_requested_pause();
  }
  const NumaGenRequest request = request_for(cause, _director->marks_concurrently());
  if (request == NumaGenRequest::Explicit) {
    _board->await(_board->post(request, cause));
  } else if (request == NumaGenRequest::Breakpoint || request == NumaGenRequest::Metadata) {
    _board->post(request, cause);
  } else {
    VM_NumaGenCollect op(_pauses, request, cause, total_collections(), total_full_collections());
    VMThread::execute(&op);
  }
}

void NumaGenHeap::do_full_collection(bool clear_all_soft_refs) {
  if (clear_all_soft_refs) {
    soft_ref_policy()->set_should_clear_all_soft_refs(true);
  }
  _pauses->run(full_request_for(gc_cause()));
}

// The metaspace grows while the marking runs. Only one that cannot grow needs a full pause.
MetaWord* NumaGenHeap::satisfy_failed_metadata_allocation(ClassLoaderData* loader_data, size_t size,
                                                          Metaspace::MetadataType mdtype) {
  if (_director->marks_concurrently() && ClassUnloadingWithConcurrentMark) {
    MetaWord* const result = loader_data->metaspace_non_null()->expand_and_allocate(size, mdtype);
    if (result != nullptr) {
      _board->post(NumaGenRequest::Metadata, GCCause::_metadata_GC_threshold);
      return result;
    }
  }
  return CollectedHeap::satisfy_failed_metadata_allocation(loader_data, size, mdtype);
}

bool NumaGenHeap::supports_concurrent_gc_breakpoints() const {
  return _director->marks_concurrently();
}

// Not "is public": that would rule out reusing chunks, and thawing would take
// their derived pointers for relative. Freezing publishes through NumaGenHooks.
bool NumaGenHeap::requires_barriers(stackChunkOop obj) const {
  return NumaGenChunks::is_old(obj);
}

// Publishing the array would also keep local collections from moving it, but most such arrays die locally.
void NumaGenHeap::pin_object(JavaThread* thread, oop obj) {
  assert(obj->is_typeArray(), "only arrays of primitives are pinned");
  NumaGenChunks::of(obj)->pin();
  if (NumaGenTables::is_private(obj)) {
    NumaGenMutator::of(thread)->count_private_pin();
  }
}

void NumaGenHeap::unpin_object(JavaThread* thread, oop obj) {
  NumaGenChunks::of(obj)->unpin();
  if (NumaGenTables::is_private(obj)) {
    NumaGenMutator::of(thread)->count_private_unpin();
  }
}

void NumaGenHeap::register_nmethod(nmethod* nm) {
  {
    // Compiled code is a VM root that is written without a barrier.
    NumaGenPublisher publisher;
    nm->oops_do(&publisher);
  }
  ScavengableNMethods::register_nmethod(nm);
  _pauses->old().register_code(nm);
}

void NumaGenHeap::unregister_nmethod(nmethod* nm) {
  ScavengableNMethods::unregister_nmethod(nm);
}

void NumaGenHeap::verify_nmethod(nmethod* nm) {
  ScavengableNMethods::verify_nmethod(nm);
}

HeapWord* NumaGenHeap::allocate_loaded_archive_space(size_t size) {
  const NumaGenChunk* const chunk =
      NumaGenChunks::take_large(NumaGenNuma::allocation_node(), size, NumaGenChunkKind::Old, nullptr);
  return chunk == nullptr ? nullptr : chunk->bottom();
}

void NumaGenHeap::complete_loaded_archive_space(MemRegion archive_space) {
  NumaGenInitialHeap::adopt_archive(archive_space, &_census);
  _monitoring->record(_census);
}

void NumaGenHeap::fill_with_dummy_object(HeapWord* start, HeapWord* end, bool zap) {
  NumaGenHoles::make(start, end);
}

// Only a pause retires the TLABs. It does the rest in parallel.
void NumaGenHeap::ensure_parsability(bool retire_tlabs) {
  CollectedHeap::ensure_parsability(retire_tlabs);
  if (retire_tlabs) {
    return;
  }
  for (JavaThread* const thread : ThreadsListHandle()) {
    NumaGenMutator* const mutator = NumaGenThreadData::of(thread)->mutator();
    if (mutator != nullptr) {
      mutator->pretenurer().retire_buffer();
    }
  }
  NumaGenPretenuredChunks::settle();
}

void NumaGenHeap::object_iterate(ObjectClosure* cl) {
  NumaGenHeapWalk().object_iterate(cl, 0 /* worker_id */);
}

ParallelObjectIteratorImpl* NumaGenHeap::parallel_object_iterator(uint thread_num) {
  return new NumaGenHeapWalk();
}

void NumaGenHeap::verify(VerifyOption option) {
  NumaGenVerifier::verify_at_safepoint();
}

GrowableArray<GCMemoryManager*> NumaGenHeap::memory_managers() {
  return _beans->managers();
}

GrowableArray<MemoryPool*> NumaGenHeap::memory_pools() {
  return _beans->pools();
}

void NumaGenHeap::print_heap_on(outputStream* st) const {
  if (_monitoring != nullptr) {
    NumaGenPrinter::print_heap_on(st, *_monitoring);
  }
}

void NumaGenHeap::print_gc_on(outputStream* st) const {
  if (_monitoring != nullptr) {
    NumaGenPrinter::print_nodes_on(st);
    BarrierSet::barrier_set()->print_on(st);
  }
}

bool NumaGenHeap::print_location(outputStream* st, void* addr) const {
  return _monitoring != nullptr && NumaGenPrinter::print_location(st, addr);
}

void NumaGenHeap::print_tracing_info() const {
  NumaGenPrinter::log_counters();
  NumaGenEscapeReport::report_at_exit();
}
