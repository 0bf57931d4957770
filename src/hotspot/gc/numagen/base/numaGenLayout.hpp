// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENLAYOUT_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENLAYOUT_HPP

#include "utilities/globalDefinitions.hpp"

// The heap is one reservation, cut four ways:
//
//   Unit     Size          Granularity of
//   card     512 bytes     the barrier's filter, the remembered set, gaps
//   chunk    256 KB        ownership and age
//   stride   a huge page   placing and dropping pages
//   granule  2 MB or more  committing, and binding to a node

const int NumaGenCardShift = 9;
const size_t NumaGenCardBytes = size_t(1) << NumaGenCardShift;
const size_t NumaGenCardWords = NumaGenCardBytes / HeapWordSize;

const int NumaGenChunkShift = 18;
const size_t NumaGenChunkBytes = size_t(1) << NumaGenChunkShift;
const size_t NumaGenChunkWords = NumaGenChunkBytes / HeapWordSize;

// One huge page, so that no huge page has to lie on two nodes.
const size_t NumaGenMinGranuleBytes = 2 * M;

// A bound granule splits the mapping of the heap and of each side table. Larger heaps
// get larger granules, and so take an eighth of the kernel's 65530 mappings at most.
const size_t NumaGenMaxGranules = 1024;

// Outside a TLAB, a larger object is born in chunks of its own. Only old objects lie across a chunk's end otherwise.
const size_t NumaGenMaxSmallWords = NumaGenChunkWords / 2;

static_assert(NumaGenCardWords == BitsPerLong, "one bitmap word describes one card");
static_assert(NumaGenChunkWords <= max_jushort, "an offset within a chunk fits the object start table");
static_assert(NumaGenMinGranuleBytes % NumaGenChunkBytes == 0, "granules hold whole chunks");
static_assert(NumaGenMinGranuleBytes / NumaGenCardBytes % (4 * K) == 0, "a granule's cards fill whole pages");

// The first of the chunks in [from, limit) that has the value in a table of one byte for each chunk, or limit.
template <typename T>
inline size_t numagen_find_chunk(const volatile T* table, T value, size_t from, size_t limit) {
  static_assert(sizeof(T) == 1, "searched as bytes");
  const T* const entries = const_cast<const T*>(table);
  const void* const found = memchr(entries + from, static_cast<int>(value), limit - from);
  return found == nullptr ? limit : static_cast<size_t>(static_cast<const T*>(found) - entries);
}

// Chunks that objects tie together can only be compacted by one worker. So such a run
// ends as soon as that wastes no more than a sixty-fourth of it.
inline bool numagen_is_worth_crossing(size_t room_words, size_t run_words) {
  return room_words > run_words / 64;
}

// What tracing an object with so many elements costs, in plain objects.
inline size_t numagen_objects_to_trace(int elements) {
  return 1 + static_cast<size_t>(elements) / 16;
}

// Zero words stand for one chunk of small objects.
inline size_t numagen_chunks_for(size_t words) {
  return MAX2<size_t>(1, (words + NumaGenChunkWords - 1) / NumaGenChunkWords);
}

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENLAYOUT_HPP
