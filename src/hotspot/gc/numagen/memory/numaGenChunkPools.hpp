// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKPOOLS_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKPOOLS_HPP

#include "gc/numagen/memory/numaGenStrides.hpp"
#include "memory/allocation.hpp"
#include "memory/padded.hpp"
#include "runtime/mutex.hpp"
#include "utilities/bitMap.hpp"
#include "utilities/growableArray.hpp"

class NumaGenTopology;

// The free chunks, in one pool for each node. A granule gets its home node when
// a node first needs it, and its chunks return to that node's pool ever after.
// Low addresses go first, which keeps the touched memory small. What a node has is used in three zones,
// so that old chunks gather at one end and do not break up the runs that large objects need.
class NumaGenChunkPools : public CHeapObj<mtGC> {
  friend class VMStructs;

public:
  static const size_t NoChunk = SIZE_MAX;
  static const uint NoNode = UINT_MAX;

  enum class Zone {
    Low,    // For the copies of a pause.
    Middle, // For the eden, which leaves the lowest chunks to the next pause.
    High    // For objects of several chunks.
  };

  using Granules = GrowableArrayCHeap<size_t, mtGC>;

protected:
  struct Pool : public CHeapObj<mtGC> {
    PlatformMutex growth_lock; // Held while the node takes granules, and taken before any other.
    PlatformMutex lock;
    CHeapBitMap free;
    size_t free_chunks = 0;
    size_t lowest = 0;           // No chunk below it is free.
    size_t highest_end = 0;      // Nor is any from here on.
    size_t middle = 0;           // Where that zone begins.
    size_t lowest_middle = 0;    // No chunk of it is free below this.
    size_t low_demand = 0;       // The most that a recent pause has taken.
    size_t low_taken = 0;        // By this one.
    size_t demand = 0;           // Chunks taken from it lately.
    size_t untouched = 0;        // Chunks past the touched ends of its granules.
    size_t lowest_untouched = 0; // No granule below it has any.
    size_t searched_granules = 0;
    volatile size_t remote_chunks = 0;
    DEFINE_PAD_MINUS_SIZE(0, DEFAULT_PADDING_SIZE, 0);

    explicit Pool(size_t chunks) : free(chunks, mtGC) {}
  };

  struct Granule {
    uint home;
    bool is_committed;
    size_t touched_end; // No chunk from here on has been taken since it lost its pages. Its home's lock guards this.
  };

  // Holding every pool's lock gives the right to change the homes of granules.
  class AllLocker : public StackObj {
    const NumaGenChunkPools* const _pools;

  public:
    explicit AllLocker(const NumaGenChunkPools* pools);
    ~AllLocker();
  };

  const NumaGenTopology& _topology;
  NumaGenBacking* const _backing;
  const size_t _chunk_count;
  const size_t _granule_chunks;
  const size_t _granule_count;
  Pool** const _pools;
  Granule* const _granules;
  NumaGenStrides _strides;
  volatile size_t _committed_chunks = 0;
  size_t _homed_chunks = 0;
  volatile size_t _limit = 0;

  size_t first_chunk(size_t granule) const { return granule * _granule_chunks; }
  size_t end_chunk(size_t granule) const { return MIN2(first_chunk(granule + 1), _chunk_count); }
  size_t chunks_in(size_t granule) const { return end_chunk(granule) - first_chunk(granule); }

  bool is_unused(size_t granule) const;
  void set_home(size_t granule, uint node);
  void set_touched_end(size_t granule, size_t end);
  void evict(size_t granule);
  bool back_with_memory(size_t granule);
  bool try_settle(size_t granule, uint node);
  void set_free(size_t first, size_t count, bool is_free);
  void lock_and_set_free(size_t first, size_t count, bool is_free);

  // What a node may take besides its own free chunks. Fresh means homeless granules instead of those,
  // and Middle means them besides that zone.
  enum class Reach { Fresh, Middle, Homeless, Unused, Any };
  size_t find_run(uint node, size_t count, Reach reach) const;
  size_t take_from_pool(uint node, size_t count, Zone zone);
  size_t claim_run(uint node, size_t count, Reach reach, Granules* adopted);
  size_t take_from_granules(uint node, size_t count, Reach reach);
  size_t grow_middle(uint node);
  size_t take_remote(uint node, size_t count, Zone zone);
  size_t take_anywhere(uint node, size_t count, Zone zone);

public:
  NumaGenChunkPools(const NumaGenTopology& topology, NumaGenBacking* backing, size_t chunk_count, size_t granule_chunks,
                    size_t stride_chunks);
  ~NumaGenChunkPools();
  NONCOPYABLE(NumaGenChunkPools);

  // Takes adjacent chunks, on the node if possible, else on the nearest. Returns the first or NoChunk.
  size_t take(uint node, size_t count, Zone zone = Zone::Low);

  // At the end of a pause. Each node keeps as many of its lowest free chunks from the eden as recent pauses have taken.
  void lay_out_zones();

  // Takes chunks that are known to be free.
  void take_at(size_t first, size_t count);
  void put(size_t first, size_t count) { lock_and_set_free(first, count, true); }

  // Takes up to so many chunks right after one that is in use, as far as its node has them free. Returns their number.
  size_t take_after(size_t chunk, size_t max_count);

  // Taking a chunk does this. It is for a pause that fills free ones before it takes them.
  void make_ready(size_t first, size_t count);

  // Commits the lowest chunks, and leaves their homes open.
  bool commit_initial(size_t count);

  // Gives the homeless granules below this chunk a home, as far as memory allows. choose_node() returns each one's.
  template <typename Function>
  void settle_below(size_t chunk, Function choose_node) {
    for (size_t granule = 0; first_chunk(granule) < chunk; granule++) {
      if (_granules[granule].home == NoNode && !try_settle(granule, choose_node())) {
        return;
      }
    }
  }

  // The kernel has placed the chunk's granule on this node.
  void correct_home(size_t chunk, uint node);

  uint home(size_t chunk) const { return _granules[chunk / _granule_chunks].home; }
  bool is_ready(size_t chunk) const { return _strides.is_ready(chunk); }
  bool try_claim_for_collapse(size_t chunk) { return _strides.try_claim_for_collapse(chunk); }
  size_t granule_chunks() const { return _granule_chunks; }
  size_t stride_chunks() const { return _strides.stride_chunks(); }
  size_t committed_chunks() const { return _committed_chunks; }

  // These take no lock, and so are estimates. A node can adopt the granules that are homeless, or unused elsewhere.
  size_t free_chunks(uint node) const { return _pools[node]->free_chunks; }
  size_t adoptable_by(uint node) const;

  // While no thread is taking or putting.
  size_t used_chunks() const;

  // No chunk at or above this index has ever had a home.
  size_t limit() const { return _limit; }

  // How many chunks that were asked of the node, or of any, came from another.
  size_t remote_chunks(uint node) const { return _pools[node]->remote_chunks; }
  size_t remote_chunks() const;
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENCHUNKPOOLS_HPP
