// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "classfile/systemDictionary.hpp"
#include "code/codeCache.hpp"
#include "gc/numagen/base/numaGenClassLoaders.inline.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/numagen/tracing/numaGenUnloading.hpp"
#include "gc/shared/classUnloadingContext.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/shared/parallelCleaning.hpp"
#include "gc/shared/scavengableNMethods.hpp"

static void unlink_dead_metadata(NumaGenTeam* workers, BoolObjectClosure* is_alive, GCTimer* timer) {
  const CodeCache::UnlinkingScope unlinking(is_alive);
  const bool has_unloaded = SystemDictionary::do_unloading(timer);
  CodeCacheUnloadingTask code(workers->active_workers(), has_unloaded);
  KlassCleaningTask classes;
  workers->run("NumaGen Unlink", [&](uint worker_id) {
    code.work(worker_id);
    if (has_unloaded) {
      classes.work();
    }
  });
}

static bool has_dead_class_loader() {
  bool has_found = false;
  numagen_class_loaders_do([&](ClassLoaderData* cld) { has_found = has_found || !cld->is_alive(); });
  return has_found;
}

void NumaGenUnloading::run(NumaGenTeam* workers, BoolObjectClosure* is_alive, GCTimer* timer, bool unloads_code) {
  GCTraceTime(Info, gc, phases) time("Unload Classes", timer);
  ClassUnloadingContext context(workers->active_workers(), false /* unregister_nmethods_during_purge */,
                                false /* lock_nmethod_free_separately */);
  if (unloads_code || has_dead_class_loader()) {
    unlink_dead_metadata(workers, is_alive, timer);
    context.purge_nmethods();
    ScavengableNMethods::prune_unlinked_nmethods();
    context.free_nmethods();
  }
  ClassLoaderDataGraph::purge(true /* at_safepoint */);
}
