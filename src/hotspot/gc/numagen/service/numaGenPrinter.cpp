// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenSharedWrites.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenTables.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"
#include "gc/numagen/service/numaGenPrinter.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/shared/gcInitLogger.hpp"
#include "gc/shared/gcLogPrecious.hpp"
#include "gc/shared/locationPrinter.hpp"
#include "logging/logStream.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/init.hpp"
#include "runtime/safepoint.hpp"
#include "utilities/vmError.hpp"

class NumaGenInitLogger : public GCInitLogger {
  const size_t _page_size;

  void print_numa() override {
    stringStream nodes;
    stringStream placement;
    NumaGenNuma::topology().ids().print_on(&nodes);
    NumaGenNuma::placement().print_on(&placement);
    log_info_p(gc, init)("NUMA Nodes: %s%s", nodes.base(), NumaGenFakeNodes > 0 ? " (fake)" : "");
    log_info_p(gc, init)("NUMA Placement: %s", placement.base());
    log_info_p(gc, init)("NUMA Migration: %s", NumaGenNuma::migrates() ? "on" : "off");
    log_info_p(gc, init)("NUMA Thread Pinning: %s", NumaGenPinThreads);
    log_info_p(gc, init)("Page Size: " EXACTFMT, EXACTFMTARGS(_page_size));
  }

  void print_gc_specific() override {
    const size_t granule_bytes = NumaGenChunks::pools()->granule_chunks() * NumaGenChunkBytes;
    log_info_p(gc, init)("Granule Size: " EXACTFMT, EXACTFMTARGS(granule_bytes));
    log_info_p(gc, init)("Local Heaps: %s, " EXACTFMT " to " EXACTFMT, NumaGenLocalHeaps,
                         EXACTFMTARGS(NumaGenLocalHeapSize), EXACTFMTARGS(NumaGenMaxLocalHeapSize));
  }

public:
  explicit NumaGenInitLogger(size_t page_size) : _page_size(page_size) {}
};

void NumaGenPrinter::log_configuration(size_t page_size) {
  NumaGenInitLogger(page_size).print_all();
}

void NumaGenPrinter::log_counters() {
  const LogTarget(Info, gc, stats) target;
  if (target.is_enabled()) {
    LogStream stream(target);
    NumaGenStatistics::print_summary_on(&stream);
    NumaGenStatistics::print_counters_on(&stream);
  }
  if (NumaGenSharedWrites::is_on()) {
    LogStream stream(Log(gc, stats)::debug());
    NumaGenSharedWrites::print_on(&stream, NumaGenStatistics::turnover().allocated);
  }
}

void NumaGenPrinter::print_heap_on(outputStream* st, const NumaGenMonitoring& monitoring) {
  const size_t committed = NumaGenChunks::pools()->committed_chunks() * NumaGenChunkBytes;
  st->print_cr("NumaGen heap total reserved %zuK, committed %zuK, used %zuK [" PTR_FORMAT ", " PTR_FORMAT ")",
               NumaGenChunks::count() * NumaGenChunkBytes / K, committed / K, monitoring.used() / K,
               p2i(NumaGenChunks::bottom_of(0)), p2i(NumaGenChunks::bottom_of(NumaGenChunks::count())));
  StreamIndentor indentor(st, 1);
  st->print_cr("eden %zuK, survivors %zuK, old %zuK", monitoring.used(NumaGenMonitoring::Eden) / K,
               monitoring.used(NumaGenMonitoring::Survivor) / K, monitoring.used(NumaGenMonitoring::Old) / K);

  // Every pause prints the heap into the event log, and a crash may have damaged the thread list.
  if (is_init_completed() && !SafepointSynchronize::is_at_safepoint() && !VMError::is_error_reported()) {
    print_nodes_on(st);
    NumaGenStatistics::print_counters_on(st);
  }
}

void NumaGenPrinter::print_nodes_on(outputStream* st) {
  const NumaGenChunkPools* const pools = NumaGenChunks::pools();
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    size_t total = 0;
    size_t used = 0;
    for (size_t index = 0; index < pools->limit(); index++) {
      if (pools->home(index) == node) {
        total++;
        used += NumaGenChunks::kind_at(index) == NumaGenChunkKind::Free ? 0 : 1;
      }
    }
    st->print_cr("node %d has %zu chunks, %zu in use", NumaGenNuma::topology().id_of(node), total, used);
  }
  st->print_cr("remote_chunks: %zu", pools->remote_chunks());
}

static const char* name_of(NumaGenChunkKind kind) {
  switch (kind) {
    case NumaGenChunkKind::Free: return "free";
    case NumaGenChunkKind::LargeTail: return "large object";
    case NumaGenChunkKind::Nursery: return "nursery";
    case NumaGenChunkKind::Retained: return "old data";
    case NumaGenChunkKind::Promoting: return "promoting";
    case NumaGenChunkKind::Young: return "young";
    case NumaGenChunkKind::Survivor: return "survivor";
    case NumaGenChunkKind::Old: return "old";
  }
  return "damaged";
}

bool NumaGenPrinter::print_location(outputStream* st, void* addr) {
  const size_t index = NumaGenChunks::index_of(addr);
  if (index >= NumaGenChunks::count()) {
    return false;
  }
  const NumaGenChunkKind kind = NumaGenChunks::kind_at(index);
  st->print(PTR_FORMAT " is in %s chunk %zu", p2i(addr), name_of(kind), index);
  if (kind == NumaGenChunkKind::Free) {
    st->cr();
    return true;
  }
  st->print_cr(", %s, owner " PTR_FORMAT, NumaGenTables::public_map().is_public(addr) ? "public" : "private",
               p2i(NumaGenChunks::at(index)->owner()));
  if (LocationPrinter::is_valid_obj(addr)) {
    cast_to_oop(addr)->print_on(st);
  }
  return true;
}
