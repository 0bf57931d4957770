// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMAGENHEAP_HPP
#define SHARE_GC_NUMAGEN_NUMAGENHEAP_HPP

#include "gc/numagen/memory/numaGenCensus.hpp"
#include "gc/shared/collectedHeap.hpp"

class NumaGenBeans;
class NumaGenCycleThread;
class NumaGenDirector;
class NumaGenEarlyPauses;
class NumaGenMigrationThread;
class NumaGenMonitoring;
class NumaGenMutator;
class NumaGenPageCollapser;
class NumaGenPauses;
class NumaGenPretoucher;
class NumaGenRequestBoard;
class NumaGenWorkers;

// NumaGen: each thread collects its own private objects without stopping the
// others, a write barrier publishes those that escape, and pauses collect the
// public ones in parallel, on the NUMA node where they lie.
//
//   base/        flags, layout, per-thread data
//   numa/        topology, placement, pinning
//   policy/      the director, and what it learns from pauses
//   memory/      chunks, their pools, side tables
//   tracing/     workers, parallel traces, and their proof of what is private
//   marking/     concurrent marking
//   remset/      dirty cards and remembered sets
//   inspection/  heap walks, the verifier
//   profile/     which stores publish
//   pretenuring/ which allocation sites use old memory
//   local/       local heaps, publication, minor and major collections
//   young/       young and mixed collections
//   full/        full collections
//   old/         the cycle that collects old data
//   migration/   which nodes use the data, and where it should lie
//   service/     beans, counters, printing
//   barrier/     the write barrier in every tier
//   control/     pauses and background threads
class NumaGenHeap : public CollectedHeap {
  friend class VMStructs;

  NumaGenDirector* _director = nullptr;
  NumaGenRequestBoard* _board = nullptr;
  NumaGenWorkers* _workers = nullptr;
  NumaGenMonitoring* _monitoring = nullptr;
  NumaGenBeans* _beans = nullptr;
  NumaGenEarlyPauses* _early_pauses = nullptr;
  NumaGenPauses* _pauses = nullptr;
  NumaGenPretoucher* _pretoucher = nullptr;
  NumaGenPageCollapser* _collapser = nullptr; // Null unless we see to huge pages.
  NumaGenCycleThread* _cycle_thread = nullptr;
  NumaGenMigrationThread* _migration_thread = nullptr; // Null unless data migrates.
  NumaGenCensus _census;

  void initialize_serviceability() override;
  void follow_allocation(NumaGenMutator* mutator);

protected:
  HeapWord* allocate_new_tlab(size_t min_size, size_t requested_size, size_t* actual_size) override;
  HeapWord* mem_allocate(size_t size, bool* gc_overhead_limit_was_exceeded) override;

public:
  Name kind() const override { return NumaGen; }
  const char* name() const override { return "NumaGen"; }
  jint initialize() override;
  void post_initialize() override;
  void stop() override;

  WorkerThreads* safepoint_workers() override;
  void gc_threads_do(ThreadClosure* tc) const override;

  size_t capacity() const override;
  size_t used() const override;
  size_t unused() const override;
  size_t max_capacity() const override { return _reserved.byte_size(); }
  bool is_in(const void* p) const override;

  size_t tlab_capacity(Thread* thread) const override;
  size_t tlab_used(Thread* thread) const override;
  size_t max_tlab_size() const override;
  size_t unsafe_max_tlab_alloc(Thread* thread) const override;

  oop array_allocate(Klass* klass, size_t size, int length, bool do_zero, TRAPS) override;
  void fill_with_dummy_object(HeapWord* start, HeapWord* end, bool zap) override;

  void collect(GCCause::Cause cause) override;
  void do_full_collection(bool clear_all_soft_refs) override;
  MetaWord* satisfy_failed_metadata_allocation(ClassLoaderData* loader_data, size_t size,
                                               Metaspace::MetadataType mdtype) override;
  bool supports_concurrent_gc_breakpoints() const override;
  void safepoint_synchronize_begin() override;
  void safepoint_synchronize_end() override;

  bool requires_barriers(stackChunkOop obj) const override;
  void pin_object(JavaThread* thread, oop obj) override;
  void unpin_object(JavaThread* thread, oop obj) override;

  void register_nmethod(nmethod* nm) override;
  void unregister_nmethod(nmethod* nm) override;
  void verify_nmethod(nmethod* nm) override;

  bool can_load_archived_objects() const override { return true; }
  HeapWord* allocate_loaded_archive_space(size_t size) override;
  void complete_loaded_archive_space(MemRegion archive_space) override;

  void ensure_parsability(bool retire_tlabs) override;
  void object_iterate(ObjectClosure* cl) override;
  ParallelObjectIteratorImpl* parallel_object_iterator(uint thread_num) override;
  void prepare_for_verify() override {}
  void verify(VerifyOption option) override;

  MemoryUsage memory_usage() override;
  GrowableArray<GCMemoryManager*> memory_managers() override;
  GrowableArray<MemoryPool*> memory_pools() override;

  void print_heap_on(outputStream* st) const override;
  void print_gc_on(outputStream* st) const override;
  bool print_location(outputStream* st, void* addr) const override;
  void print_tracing_info() const override;
};

#endif // SHARE_GC_NUMAGEN_NUMAGENHEAP_HPP
