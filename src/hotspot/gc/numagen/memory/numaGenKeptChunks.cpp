// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/memory/numaGenKeptChunks.hpp"

PlatformMutex* NumaGenKeptChunks::_lock = nullptr;
NumaGenChunkList NumaGenKeptChunks::_chunks;

void NumaGenKeptChunks::add(NumaGenChunk* chunk) {
  chunk->set_kept(true);
  NumaGenLocker locker(_lock);
  _chunks.push(chunk);
}

void NumaGenKeptChunks::forget() {
  _chunks.drain([](NumaGenChunk* chunk) {
    chunk->set_kept(false);
    forget_objects(MemRegion(chunk->bottom(), NumaGenChunkWords));
  });
}
