// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/numaGenArguments.hpp"
#include "gc/numagen/numaGenHeap.hpp"
#include "gc/shared/gc_globals.hpp"
#include "gc/shared/tlab_globals.hpp"
#include "gc/shared/workerPolicy.hpp"
#include "logging/log.hpp"
#include "runtime/globals_extension.hpp"
#include "runtime/java.hpp"
#include "runtime/os.hpp"
#include "utilities/powerOfTwo.hpp"

#include <unistd.h>

static const size_t MinLocalHeapBytes = 16 * K;
static const size_t MinStressInterval = 256;

// What a user of G1 is used to.
static const uint PauseWorkersPerMarker = 4;
static const uintx DefaultPauseMillis = 200;

static void refuse_unsupported_options() {
#if INCLUDE_JVMCI
  if (EnableJVMCI || UseJVMCICompiler) {
    vm_exit_during_initialization(
        "-XX:+UseNumaGenGC does not support JVMCI, whose compilers lack its write barrier",
        "remove -XX:+EnableJVMCI, -XX:+UseJVMCICompiler and -XX:+UseGraalJIT, or choose another collector");
  }
#endif
  if (LockingMode != LM_LIGHTWEIGHT) {
    vm_exit_during_initialization("-XX:+UseNumaGenGC supports only lightweight locking",
                                  "remove -XX:LockingMode, or choose another collector");
  }
  if (ParallelGCThreads == 0) {
    vm_exit_during_initialization("The flag -XX:+UseNumaGenGC can not be combined with -XX:ParallelGCThreads=0");
  }
  if (NumaGenLocalHeapSize != 0 && NumaGenLocalHeapSize < MinLocalHeapBytes) {
    vm_exit_during_initialization("Invalid -XX:NumaGenLocalHeapSize", "use 16k or more, or 0 for the default");
  }
  if (NumaGenStressInterval != 0 && NumaGenStressInterval < MinStressInterval) {
    vm_exit_during_initialization("Invalid -XX:NumaGenStressInterval", "use 256 or more, or 0 for no stress");
  }
}

// The nursery is half of the heap, and should stay within a thread's share of the caches.
static size_t ergonomic_local_heap_size() {
  const size_t private_cache = MAX2(sysconf(_SC_LEVEL2_CACHE_SIZE), 0L);
  const size_t shared_cache = MAX2(sysconf(_SC_LEVEL3_CACHE_SIZE), 0L);
  const size_t nursery = clamp(private_cache + shared_cache / os::processor_count(), 512 * K, 2 * M);

  // The local heaps of all processors should fit in a quarter of the heap.
  const size_t share_of_heap = MaxHeapSize / 4 / os::initial_active_processor_count();
  return align_down(clamp(share_of_heap, 2 * NumaGenChunkBytes, 2 * nursery), NumaGenChunkBytes);
}

static void size_local_heaps() {
  if (NumaGenLocalHeapSize == 0) {
    FLAG_SET_ERGO(NumaGenLocalHeapSize, MIN2(ergonomic_local_heap_size(), NumaGenMaxLocalHeapSize));
  } else if (NumaGenLocalHeapSize > NumaGenMaxLocalHeapSize) {
    if (!FLAG_IS_DEFAULT(NumaGenMaxLocalHeapSize)) {
      vm_exit_during_initialization("Invalid -XX:NumaGenLocalHeapSize", "it exceeds -XX:NumaGenMaxLocalHeapSize");
    }
    FLAG_SET_ERGO(NumaGenMaxLocalHeapSize, NumaGenLocalHeapSize);
  }
}

// HotSpot turns an empty value into null. As text, it is refused like any other that is invalid.
static void restore_empty_values() {
  ccstr* const flags[] = {&NumaGenLocalHeaps, &NumaGenPlacement, &NumaGenPinThreads};
  for (ccstr* const flag : flags) {
    *flag = *flag == nullptr ? "" : *flag;
  }
}

// Without polls in counted loops, one thread could keep all others waiting in a pause or a handshake.
static void poll_in_counted_loops() {
#ifdef COMPILER2
  const uintx iterations_between_polls = 1000;
  FLAG_SET_ERGO_IF_DEFAULT(UseCountedLoopSafepoints, true);
  if (UseCountedLoopSafepoints && FLAG_IS_DEFAULT(LoopStripMiningIter)) {
    FLAG_SET_DEFAULT(LoopStripMiningIter, iterations_between_polls);
  }
#endif
}

void NumaGenArguments::displace_other_collectors() {
  if (UseG1GC) {
    FLAG_SET_ERGO_IF_DEFAULT(NumaGenG1Names, true);
  }
#define NUMAGEN_DISPLACE(name)                \
  if (Use##name##GC) {                        \
    FLAG_SET_ERGO(Use##name##GC, false);      \
    log_info(gc)("NumaGen displaces " #name); \
  }
  NUMAGEN_DISPLACE(Epsilon)
  NUMAGEN_DISPLACE(G1)
  NUMAGEN_DISPLACE(Parallel)
  NUMAGEN_DISPLACE(Serial)
  NUMAGEN_DISPLACE(Shenandoah)
  NUMAGEN_DISPLACE(Z)
#undef NUMAGEN_DISPLACE
}

void NumaGenArguments::initialize() {
  GCArguments::initialize();
  restore_empty_values();
  poll_in_counted_loops();

  // With these, HotSpot would load libnuma and interleave all that it commits.
  FLAG_SET_ERGO(UseNUMA, false);
  FLAG_SET_ERGO(UseNUMAInterleaving, false);

  FLAG_SET_DEFAULT(ParallelGCThreads, WorkerPolicy::parallel_worker_threads());
  FLAG_SET_ERGO_IF_DEFAULT(ConcGCThreads, MAX2(1U, ParallelGCThreads / PauseWorkersPerMarker));
  if (FLAG_IS_DEFAULT(MaxGCPauseMillis)) {
    FLAG_SET_DEFAULT(MaxGCPauseMillis, DefaultPauseMillis);
  }
  refuse_unsupported_options();
  size_local_heaps();

  FLAG_SET_ERGO_IF_DEFAULT(ParallelRefProcEnabled, ParallelGCThreads > 1);

  // Any gap must be able to serve as a TLAB.
  FLAG_SET_ERGO_IF_DEFAULT(MinTLABSize, MAX2<size_t>(64, ObjectAlignmentInBytes));

  // A pinned thread would otherwise report only its own node's processors.
  if (strcmp(NumaGenPinThreads, "none") != 0) {
    FLAG_SET_ERGO_IF_DEFAULT(ActiveProcessorCount, os::initial_active_processor_count());
  }
}

void NumaGenArguments::initialize_alignments() {
  SpaceAlignment = NumaGenChunkBytes;
  HeapAlignment = conservative_max_heap_alignment();
}

size_t NumaGenArguments::conservative_max_heap_alignment() {
  return MAX2(NumaGenMinGranuleBytes, UseLargePages ? os::large_page_size() : 0);
}

CollectedHeap* NumaGenArguments::create_heap() {
  return new NumaGenHeap();
}
