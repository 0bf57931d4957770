// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenBirths.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "memory/allocation.inline.hpp"

size_t* NumaGenBirths::_births = nullptr;
size_t NumaGenBirths::_eden_start = 0;

void NumaGenBirths::initialize(size_t chunks) {
  _births = MmapArrayAllocator<size_t>::allocate(chunks, mtGC);
}

size_t NumaGenBirths::now() {
  return _eden_start + NumaGenEden::budget().used_roughly();
}
