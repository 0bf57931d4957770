// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENLAYOUT_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENLAYOUT_HPP

#include "utilities/globalDefinitions.hpp"

// The heap is one reservation, cut three ways:
//
//   Unit     Size          Granularity of
//   card     512 bytes     the barrier's filter, the remembered set, gaps
//   chunk    256 KB        ownership and age
//   granule  2 MB or more  committing, and binding to a node

const int NumaGenCardShift = 9;
const size_t NumaGenCardBytes = size_t(1) << NumaGenCardShift;
const size_t NumaGenCardWords = NumaGenCardBytes / HeapWordSize;

const int NumaGenChunkShift = 18;
const size_t NumaGenChunkBytes = size_t(1) << NumaGenChunkShift;
const size_t NumaGenChunkWords = NumaGenChunkBytes / HeapWordSize;

// One huge page, so that no huge page has to lie on two nodes.
const size_t NumaGenMinGranuleBytes = 2 * M;

// A bound granule splits the mapping of the heap and of each side table. Larger
// heaps get larger granules, to stay well below the kernel's 65530 mappings.
const size_t NumaGenMaxGranules = 4096;

// Outside a TLAB, a larger object gets chunks of its own, until it is packed. No other object crosses a chunk's end.
const size_t NumaGenMaxSmallWords = NumaGenChunkWords / 2;

static_assert(NumaGenCardWords == BitsPerLong, "one bitmap word describes one card");
static_assert(NumaGenChunkWords <= max_jushort, "an offset within a chunk fits the object start table");
static_assert(NumaGenMinGranuleBytes % NumaGenChunkBytes == 0, "granules hold whole chunks");
static_assert(NumaGenMinGranuleBytes / NumaGenCardBytes % (4 * K) == 0, "a granule's cards fill whole pages");

// Zero words stand for one chunk of small objects.
inline size_t numagen_chunks_for(size_t words) {
  return MAX2<size_t>(1, (words + NumaGenChunkWords - 1) / NumaGenChunkWords);
}

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENLAYOUT_HPP
