// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/control/numaGenShrinker.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"

// Dropping so many pages takes a millisecond or more.
static const size_t UncommittedChunksPerWorker = 32 * M / NumaGenChunkBytes;

// Other work waits for so much to be uncommitted, or for one granule. A safepoint waits for one stride.
static const size_t ShrinkStepChunks = 8 * M / NumaGenChunkBytes;

void NumaGenShrinker::shrink_now(size_t capacity, NumaGenTeam* workers) {
  _capacity = AnyCapacity;
  NumaGenPagedPools* const pools = NumaGenChunks::pools();
  NumaGenChunkPools::Granules surplus;
  pools->find_surplus(capacity / NumaGenChunkBytes, &surplus);
  const size_t count = surplus.length();
  workers->for_each("NumaGen Uncommit", count, count * pools->granule_chunks() / UncommittedChunksPerWorker,
                    [&](uint worker_id, size_t index) {
                      pools->give_up(surplus.at(checked_cast<int>(index)), []() { return true; });
                    });
}

void NumaGenShrinker::step() {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  NumaGenPagedPools* const pools = NumaGenChunks::pools();
  const size_t capacity = _capacity;
  const size_t before = pools->committed_chunks();
  if (capacity / NumaGenChunkBytes < before) {
    const size_t step = MAX2(ShrinkStepChunks, pools->granule_chunks());
    NumaGenChunkPools::Granules surplus;
    pools->find_surplus(MAX2(capacity / NumaGenChunkBytes, before - MIN2(before, step)), &surplus);
    for (const size_t granule : surplus) {
      pools->give_up(granule, [&]() {
        keeps_pauses_out.yield();
        return _capacity <= capacity;
      });
    }
  }

  // A pause may have changed its mind meanwhile. Threads that take memory as fast as it is uncommitted end this too.
  if (_capacity == capacity && pools->committed_chunks() >= before) {
    _capacity = AnyCapacity;
  }
}
