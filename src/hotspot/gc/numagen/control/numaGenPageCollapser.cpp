// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/control/numaGenPageCollapser.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenHugePages.hpp"
#include "gc/numagen/service/numaGenCpuTime.hpp"
#include "logging/log.hpp"

// A TLB covers about 10 MB of small pages. With much more in use, a partly touched stride or two add little.
static const size_t MinUsedBytes = 64 * M;

// A program that ends sooner would not win the time back.
static const double SecondsBetweenLooks = 1;

// Huge pages save about a tenth of a program's time, so collapsing takes no more than that of one processor.
static const double RestPerWork = 9;

static const size_t ChunksPerPage = NumaGenHugePages::PageBytes / NumaGenChunkBytes;

NumaGenPageCollapser::NumaGenPageCollapser() {
  set_name("NumaGen Pages");
  create_and_start();
}

bool NumaGenPageCollapser::is_needed() {
  return NumaGenHugePages::are_wanted() && NumaGenChunks::count() * NumaGenChunkBytes > MinUsedBytes;
}

void NumaGenPageCollapser::stop_service() {
  NumaGenLocker locker(&_monitor);
  _monitor.notify_all();
}

void NumaGenPageCollapser::rest(double seconds) {
  NumaGenLocker locker(&_monitor);
  if (!should_terminate()) {
    _monitor.wait(static_cast<uint64_t>(seconds * MILLIUNITS));
  }
}

bool NumaGenPageCollapser::collapse(void* page) {
  const jlong start_nanos = os::current_thread_cpu_time();
  const bool is_huge = !should_terminate() && NumaGenHugePages::try_collapse(page);
  _owed_rest_seconds += RestPerWork * static_cast<double>(os::current_thread_cpu_time() - start_nanos) / NANOUNITS;
  if (_owed_rest_seconds * MILLIUNITS >= 1) {
    rest(_owed_rest_seconds);
    _owed_rest_seconds = 0;
  }
  return is_huge;
}

// How many huge pages' worth of these chunks have been placed.
static size_t count_ready(size_t first, size_t end) {
  size_t count = 0;
  for (size_t index = first; index < end; index += ChunksPerPage) {
    count += NumaGenChunks::pools()->is_ready(index) ? 1 : 0;
  }
  return count;
}

void NumaGenPageCollapser::collapse_heap() {
  NumaGenChunkPools* const pools = NumaGenChunks::pools();
  size_t tried = 0;
  size_t collapsed = 0;
  for (size_t index = 0; index < pools->limit() && !should_terminate(); index += ChunksPerPage) {
    if (pools->try_claim_for_collapse(index)) {
      tried++;
      collapsed += collapse(NumaGenChunks::bottom_of(index)) ? 1 : 0;
    }
  }
  if (tried != 0) {
    _are_tables_due = true;
    log_debug(gc, heap)("Huge pages: %zu of %zu newly used", collapsed, tried);
  }
}

// The kernel passes quickly over a page that is huge already.
void NumaGenPageCollapser::collapse_tables() {
  _are_tables_due = false;
  NumaGenTables::dense_tables_do([&](char* base, size_t bytes_per_chunk) {
    const size_t chunks = NumaGenHugePages::PageBytes / bytes_per_chunk;
    for (size_t first = 0; first + chunks <= NumaGenChunks::pools()->limit(); first += chunks) {
      if (count_ready(first, first + chunks) == chunks / ChunksPerPage) {
        collapse(base + first * bytes_per_chunk);
      }
    }
  });
}

// Until old data has been marked, little of the tables has been touched.
void NumaGenPageCollapser::run_service() {
  for (rest(SecondsBetweenLooks); !should_terminate(); rest(SecondsBetweenLooks)) {
    if (count_ready(0, NumaGenChunks::pools()->limit()) * NumaGenHugePages::PageBytes > MinUsedBytes) {
      collapse_heap();
    }
    if (_are_tables_due && NumaGenCycle::markings() > 0) {
      collapse_tables();
    }
    NumaGenCpuTime::record_service();
  }
}
