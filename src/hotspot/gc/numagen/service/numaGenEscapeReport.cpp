// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/profile/numaGenEscapeProfiler.hpp"
#include "gc/numagen/service/numaGenEscapeReport.hpp"
#include "gc/numagen/service/numaGenSiteReport.hpp"
#include "logging/log.hpp"
#include "logging/logConfiguration.hpp"
#include "logging/logStream.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/arguments.hpp"
#include "runtime/java.hpp"

static const char* stacks_file_at_exit() {
  const size_t size = strlen(NumaGenEscapeStacksFile) + JVM_MAXPATHLEN;
  char* const path = NEW_RESOURCE_ARRAY(char, size);
  Arguments::copy_expand_pid(NumaGenEscapeStacksFile, strlen(NumaGenEscapeStacksFile), path, size);
  return path;
}

// Now, rather than after the run. An earlier profile stays until there is a new one.
static void check_stacks_file() {
  ResourceMark rm;
  const char* const path = stacks_file_at_exit();
  FILE* const file = os::fopen(path, "a");
  if (file == nullptr) {
    stringStream reason;
    reason.print("cannot write %s: %s", path, os::strerror(errno));
    vm_exit_during_initialization("Invalid -XX:NumaGenEscapeStacksFile", reason.base());
  }
  fclose(file);
}

void NumaGenEscapeReport::follow_flags() {
  if (NumaGenEscapeStacksFile != nullptr) {
    check_stacks_file();
  }
  if (NumaGenEscapeProfile && !log_is_enabled(Info, gc, escape)) {
    LogConfiguration::configure_stdout(LogLevel::Info, true /* exact_match */, LOG_TAGS(gc, escape));
  }
  if (NumaGenEscapeProfile || NumaGenEscapeStacksFile != nullptr) {
    NumaGenEscapeProfiler::start();
  }
}

void NumaGenEscapeReport::report_at_exit() {
  if (!NumaGenEscapeProfiler::has_run()) {
    return;
  }
  ResourceMark rm;
  const LogTarget(Info, gc, escape) target;
  if (target.is_enabled()) {
    LogStream stream(target);
    print_on(&stream, DefaultRows);
  }
  if (NumaGenEscapeStacksFile != nullptr && !write_stacks(stacks_file_at_exit())) {
    log_warning(gc, escape)("Cannot write %s: %s", NumaGenEscapeStacksFile, os::strerror(errno));
  }
}

static void print_ranking_on(outputStream* st, size_t max_rows) {
  ResourceMark rm;
  const GrowableArray<NumaGenTally::Entry> places = NumaGenEscapeProfiler::places();
  uint64_t bytes = 0;
  uint64_t samples = 0;
  for (const NumaGenTally::Entry& place : places) {
    bytes += place.bytes;
    samples += place.samples;
  }

  st->print_cr("Escape profile: " UINT64_FORMAT " samples, about " PROPERFMT " published", samples,
               PROPERFMTARGS(bytes));
  if (places.is_empty()) {
    st->print_cr("Only a thread with a local heap publishes. GC.numagen shows which have one.");
    return;
  }
  st->print_cr("Share   Bytes  Samples  Class, and where it was stored");
  for (int i = 0; i < places.length() && static_cast<size_t>(i) < max_rows; i++) {
    const NumaGenTally::Entry& place = places.at(i);
    st->print("%4.1f%% %6zu%s " UINT64_FORMAT_W(8) "  ", percent_of(place.bytes, bytes), PROPERFMTARGS(place.bytes),
              place.samples);
    st->print_raw_cr(place.text);
  }
}

// What is born old is public without a publication, and so is in no row of the ranking.
void NumaGenEscapeReport::print_on(outputStream* st, size_t max_rows) {
  print_ranking_on(st, max_rows);
  NumaGenSiteReport::print_text_on(st);
}

bool NumaGenEscapeReport::write_stacks(const char* path) {
  FILE* const file = os::fopen(path, "w");
  if (file == nullptr) {
    return false;
  }
  ResourceMark rm;
  bool success = true;
  for (const NumaGenTally::Entry& stack : NumaGenEscapeProfiler::stacks()) {
    success = success && fprintf(file, "%s " UINT64_FORMAT "\n", stack.text, stack.bytes) >= 0;
  }
  return fclose(file) == 0 && success;
}
