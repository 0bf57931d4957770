// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenLibnuma.hpp"
#include "logging/log.hpp"
#include "runtime/os.hpp"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

static long (*libnuma_mbind)(void*, unsigned long, int, const unsigned long*, unsigned long, unsigned) = nullptr;
static long (*libnuma_get_mempolicy)(int*, unsigned long*, unsigned long, void*, unsigned long) = nullptr;

// The bits above these in a mode are flags.
static const int ModeMask = 0xff;

static const unsigned Move = 2;              // MPOL_MF_MOVE
static const unsigned MoveOrFail = Move | 1; // And MPOL_MF_STRICT

template <typename Function>
static bool resolve(void* library, const char* name, Function* function) {
  *function = CAST_TO_FN_PTR(Function, dlsym(library, name));
  return *function != nullptr;
}

const char* NumaGenLibnuma::load() {
  void* const library = dlopen("libnuma.so.1", RTLD_LAZY);
  if (library == nullptr || !resolve(library, "mbind", &libnuma_mbind) ||
      !resolve(library, "get_mempolicy", &libnuma_get_mempolicy)) {
    return "libnuma.so.1 is missing";
  }
  if (libnuma_get_mempolicy(nullptr, nullptr, 0, nullptr, 0) != 0) {
    return errno == ENOSYS ? "the kernel has no NUMA support, or get_mempolicy is denied" : "get_mempolicy is denied";
  }
  if (libnuma_mbind(nullptr, 0, static_cast<int>(Mode::Default), nullptr, 0, 0) != 0) {
    return "mbind is denied";
  }
  return nullptr;
}

NumaGenLibnuma::Mode NumaGenLibnuma::process_policy(NumaGenIdSet* node_ids) {
  int mode = 0;
  libnuma_get_mempolicy(&mode, node_ids->mask(), NumaGenIdSet::Capacity, nullptr, 0);
  return static_cast<Mode>(mode & ModeMask);
}

void NumaGenLibnuma::set_policy(void* start, size_t bytes, Mode mode, const NumaGenIdSet& node_ids) {
  libnuma_mbind(start, bytes, static_cast<int>(mode), node_ids.mask(), NumaGenIdSet::Capacity, 0);
}

void NumaGenLibnuma::move_to(void* start, size_t bytes, const NumaGenIdSet& node_ids) {
  libnuma_mbind(start, bytes, static_cast<int>(Mode::Preferred), node_ids.mask(), NumaGenIdSet::Capacity, Move);
}

void NumaGenLibnuma::reset_policy(void* start, size_t bytes) {
  libnuma_mbind(start, bytes, static_cast<int>(Mode::Default), nullptr, 0, 0);
}

bool NumaGenLibnuma::try_confine(void* start, size_t bytes, const NumaGenIdSet& node_ids) {
  return libnuma_mbind(start, bytes, static_cast<int>(Mode::Bind), node_ids.mask(), NumaGenIdSet::Capacity,
                       MoveOrFail) == 0;
}

// Not through libnuma, since this is most needed when that is missing.
void NumaGenLibnuma::find_pages(const GrowableArrayView<void*>& pages, int* node_ids) {
  log_trace(gc, numa)("Asking the kernel where %d pages are", pages.length());
  // Without target nodes, this only asks.
  if (pages.is_nonempty() &&
      syscall(SYS_move_pages, 0L, long(pages.length()), pages.adr_at(0), nullptr, node_ids, 0L) != 0) {
    memset(node_ids, -1, pages.length() * sizeof(int));
  }
}

void NumaGenLibnuma::move_pages(char* start, size_t bytes, size_t page_bytes, int node_id) {
  const size_t batch = 512;
  void* pages[batch];
  int node_ids[batch];
  int statuses[batch];
  for (size_t offset = 0; offset < bytes;) {
    size_t count = 0;
    for (; count < batch && offset < bytes; count++, offset += page_bytes) {
      pages[count] = start + offset;
      node_ids[count] = node_id;
    }
    syscall(SYS_move_pages, 0L, count, pages, node_ids, statuses, static_cast<long>(Move));
  }
}

bool NumaGenLibnuma::can_locate_pages() {
  return syscall(SYS_move_pages, 0L, 0L, nullptr, nullptr, nullptr, 0L) == 0;
}
