// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/javaClasses.inline.hpp"
#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenText.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/migration/numaGenMigrationTotals.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/numa/numaGenPageCensus.hpp"
#include "gc/numagen/numa/numaGenSysfs.hpp"
#include "gc/numagen/service/numaGenShare.hpp"
#include "gc/numagen/service/numaGenSiteReport.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "gc/numagen/service/numaGenStatus.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/javaThread.hpp"

static const size_t CensusPagesPerNode = 16 * K;
static const size_t CensusPagesPerThread = 256;

static NumaGenShare escape_rate_of(const NumaGenSnapshot::Mutator& mutator) {
  return NumaGenShare(mutator.counters.escaped_bytes(), mutator.counters.local_allocated_bytes);
}

static NumaGenShare share_on_node_of(const NumaGenSnapshot::Mutator& mutator) {
  if (mutator.node_id < 0 || NumaGenFakeNodes > 0) {
    return NumaGenShare(0, 0);
  }
  const NumaGenPageCensus census(mutator.ranges, CensusPagesPerThread);
  return NumaGenShare(census.bytes_on(mutator.node_id), census.resident_bytes());
}

static NumaGenShare remote_use_on(uint node) {
  const NumaGenMigrationTotals::Node totals = NumaGenMigrationTotals::of(node);
  return NumaGenShare(MIN2(totals.remote_uses, totals.uses), totals.uses);
}

static const char* mode_of(const NumaGenSnapshot::Mutator& mutator) {
  return mutator.is_local ? "local" : "shared";
}

static const char* balancing_as(const char* on, const char* off, const char* unknown) {
  bool is_on = false;
  if (!NumaGenSysfs::read_balancing(&is_on)) {
    return unknown;
  }
  return is_on ? on : off;
}

void NumaGenStatus::print_node(uint node) const {
  const NumaGenSnapshot::Node& memory = _snapshot.node(node);
  _st->print("%4d %8zu %8zu %9zuK %9zuK %10zu ", NumaGenNuma::topology().id_of(node), memory.bytes / NumaGenChunkBytes,
             memory.used_bytes / NumaGenChunkBytes, memory.bytes / K, memory.used_bytes / K,
             NumaGenChunks::pools()->remote_chunks(node));
  NumaGenPageCensus(memory.ranges, CensusPagesPerNode).for_each([&](int node_id, size_t bytes) {
    _st->print(" %zuK on node %d", bytes / K, node_id);
  });
  _st->cr();
}

void NumaGenStatus::print_thread(const NumaGenSnapshot::Mutator& mutator) const {
  ResourceMark rm;
  const oop thread = mutator.thread->threadObj();
  _st->print(INT64_FORMAT_W(6) " %4s %-6s %9zuK " UINT64_FORMAT_W(9) " " UINT64_FORMAT_W(7) " " UINT64_FORMAT_W(9) "M",
             java_lang_Thread::thread_id(thread), mutator.node_id < 0 ? "-" : err_msg("%d", mutator.node_id).buffer(),
             mode_of(mutator), mutator.local_heap_bytes / K, mutator.counters.minor_collections,
             mutator.counters.major_collections, mutator.counters.allocated_bytes() / M);
  escape_rate_of(mutator).print_column_on(_st);
  share_on_node_of(mutator).print_column_on(_st);
  _st->sp(2);
  NumaGenText::print_on_one_line(_st, JavaThread::name_for(thread));
  _st->cr();
}

void NumaGenStatus::print_opt_outs() const {
  const char* separator = "\n";
  _snapshot.mutators_do([&](const NumaGenSnapshot::Mutator& mutator) {
    if (mutator.opt_out_reason != nullptr) {
      _st->print_cr("%sThread " INT64_FORMAT " has opted out: %s", separator,
                    java_lang_Thread::thread_id(mutator.thread->threadObj()), mutator.opt_out_reason);
      separator = "";
    }
  });
}

void NumaGenStatus::print_migration() const {
  const NumaGenMigrationTotals::All& all = NumaGenMigrationTotals::all();
  _st->print_cr("\nMigration: " UINT64_FORMAT " samples. " UINT64_FORMAT "K followed its main user, " UINT64_FORMAT
                "K was spread among several, and " UINT64_FORMAT "K lacks room",
                all.samples, all.followed_bytes / K, all.spread_bytes / K, all.refused_bytes / K);
  _st->print_cr("Node Remote use     Moved in    Moved out");
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    const NumaGenMigrationTotals::Node totals = NumaGenMigrationTotals::of(node);
    _st->print("%4d  ", NumaGenNuma::topology().id_of(node));
    remote_use_on(node).print_column_on(_st);
    _st->print_cr(" " UINT64_FORMAT_W(11) "K " UINT64_FORMAT_W(11) "K", totals.moved_in_bytes / K,
                  totals.moved_out_bytes / K);
  }
}

void NumaGenStatus::print_text() const {
  _st->print("Placement: ");
  NumaGenNuma::placement().print_on(_st);
  _st->cr();
  _st->print_cr("Kernel NUMA balancing: %s", balancing_as("on", "off", "unknown"));
  NumaGenStatistics::print_summary_on(_st);

  _st->cr();
  _st->print_cr("Node   Chunks     Used      Bytes       Used  Fallbacks  Resident");
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    print_node(node);
  }

  _st->cr();
  _st->print_cr("Thread Node Mode   Local heap    Minors  Majors  Allocated  Escaped  On node  Name");
  _snapshot.mutators_do([&](const NumaGenSnapshot::Mutator& mutator) { print_thread(mutator); });
  print_opt_outs();
  NumaGenSiteReport::print_text_on(_st);
  if (NumaGenNuma::migrates()) {
    print_migration();
  }
}

void NumaGenStatus::print_json_node(uint node) const {
  const NumaGenSnapshot::Node& memory = _snapshot.node(node);
  _st->print(R"({"id": %d, "chunks": %zu, "usedChunks": %zu, "bytes": %zu, "usedBytes": %zu, "remoteFallbacks": %zu)",
             NumaGenNuma::topology().id_of(node), memory.bytes / NumaGenChunkBytes,
             memory.used_bytes / NumaGenChunkBytes, memory.bytes, memory.used_bytes,
             NumaGenChunks::pools()->remote_chunks(node));
  _st->print(R"(, "residentBytes": {)");
  const char* separator = "";
  NumaGenPageCensus(memory.ranges, CensusPagesPerNode).for_each([&](int node_id, size_t bytes) {
    _st->print(R"(%s"%d": %zu)", separator, node_id, bytes);
    separator = ", ";
  });
  _st->put('}');
  remote_use_on(node).print_json_on(_st, "remoteUseShare");
  const NumaGenMigrationTotals::Node totals = NumaGenMigrationTotals::of(node);
  _st->print(R"(, "movedInBytes": )" UINT64_FORMAT R"(, "movedOutBytes": )" UINT64_FORMAT "}", totals.moved_in_bytes,
             totals.moved_out_bytes);
}

void NumaGenStatus::print_json_thread(const NumaGenSnapshot::Mutator& mutator) const {
  ResourceMark rm;
  const oop thread = mutator.thread->threadObj();
  _st->print(R"({"name": )");
  NumaGenText::print_as_json(_st, java_lang_Thread::name(thread));
  _st->print(R"(, "id": )" INT64_FORMAT R"(, "node": %s, "mode": "%s", "localHeapBytes": %zu)",
             java_lang_Thread::thread_id(thread),
             mutator.node_id < 0 ? "null" : err_msg("%d", mutator.node_id).buffer(), mode_of(mutator),
             mutator.local_heap_bytes);
  _st->print(R"(, "minorCollections": )" UINT64_FORMAT, mutator.counters.minor_collections);
  _st->print(R"(, "majorCollections": )" UINT64_FORMAT, mutator.counters.major_collections);
  _st->print(R"(, "allocatedBytes": )" UINT64_FORMAT, mutator.counters.allocated_bytes());
  escape_rate_of(mutator).print_json_on(_st, "escapeRate");
  share_on_node_of(mutator).print_json_on(_st, "shareOnNode");
  _st->print(R"(, "optOuts": )" UINT64_FORMAT R"(, "optOutReason": %s)", mutator.counters.opt_outs,
             mutator.opt_out_reason == nullptr ? "null" : err_msg(R"("%s")", mutator.opt_out_reason).buffer());
  _st->put('}');
}

void NumaGenStatus::print_json() const {
  _st->print(R"({"formatVersion": 1, "placement": ")");
  NumaGenNuma::placement().print_on(_st);
  _st->print_cr(R"(", "numaBalancing": %s,)", balancing_as("true", "false", "null"));

  const NumaGenMigrationTotals::All& moves = NumaGenMigrationTotals::all();
  _st->print_cr(R"( "migration": {"enabled": %s, "samples": )" UINT64_FORMAT R"(, "followedBytes": )" UINT64_FORMAT
                R"(, "spreadBytes": )" UINT64_FORMAT R"(, "refusedBytes": )" UINT64_FORMAT "},",
                BOOL_TO_STR(NumaGenNuma::migrates()), moves.samples, moves.followed_bytes, moves.spread_bytes,
                moves.refused_bytes);

  NumaGenSiteReport::print_json_on(_st);
  _st->print(R"( "nodes": [)");
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _st->print("%s\n  ", node == 0 ? "" : ",");
    print_json_node(node);
  }

  _st->print("],\n \"threads\": [");
  const char* separator = "";
  _snapshot.mutators_do([&](const NumaGenSnapshot::Mutator& mutator) {
    _st->print("%s\n  ", separator);
    print_json_thread(mutator);
    separator = ",";
  });

  _st->print("],\n \"counters\": {");
  separator = "";
  NumaGenStatistics::total().for_each([&](const char* name, uint64_t value) {
    _st->print(R"(%s"%s": )" UINT64_FORMAT, separator, name, value);
    separator = ", ";
  });
  _st->print_cr("}}");
}
