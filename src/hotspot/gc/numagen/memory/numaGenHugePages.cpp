// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenHugePages.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "runtime/globals_extension.hpp"

#include "hugepages.hpp"

#include <sys/mman.h>

// MADV_COLLAPSE. Linux has it from 6.1 on, and older headers lack the name.
static const int CollapseAdvice = 25;

// A huge page goes to the node that has most of its small ones, which would undo an interleaving. And without
// binding, the kernel's balancer moves all of one to whichever processor touches it.
bool NumaGenHugePages::are_wanted() {
  using Kind = NumaGenPlacementPolicy::Kind;
  const Kind placement = NumaGenNuma::placement().kind();
  return FLAG_IS_DEFAULT(UseTransparentHugePages) && FLAG_IS_DEFAULT(UseLargePages) && AllocateHeapAt == nullptr &&
         HugePages::thp_mode() == THPMode::madvise && HugePages::thp_pagesize() == PageBytes &&
         (NumaGenNuma::node_count() == 1 || (placement != Kind::Interleave && placement != Kind::Kernel));
}

void NumaGenHugePages::request(void* start, size_t bytes) {
  madvise(start, bytes, MADV_HUGEPAGE);
}

bool NumaGenHugePages::try_collapse(void* page) {
  return madvise(page, PageBytes, CollapseAdvice) == 0;
}
