// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENNUMA_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENNUMA_HPP

#include "gc/numagen/numa/numaGenPlacementPolicy.hpp"
#include "gc/numagen/numa/numaGenTopology.hpp"
#include "memory/allStatic.hpp"

class NumaGenTeam;

// The nodes and the placement policy in force, settled once from the machine,
// the flags and the memory policy that the process was started with.
class NumaGenNuma : AllStatic {
  static const NumaGenTopology* _topology;
  static NumaGenTeam* _workers; // They touch memory for the VM thread, which cannot go to a node.
  static NumaGenPlacementPolicy _placement;
  static bool _is_confined; // To the usable nodes, by a policy that mbind would override.

  static bool _makes_calls; // Of the kernel, to place memory and threads.
  static bool _can_locate_pages;
  static bool _migrates;
  static bool _is_kernel_balancing; // At start-up.
  static bool _has_left_to_balancer;

  static NumaGenIdSet follow_process_policy(const NumaGenIdSet& allowed_ids);
  static void touch_from(uint node, void* start, size_t bytes);
  static void confine(void* start, size_t bytes, uint node);

public:
  // Migration keeps a set of nodes in one word.
  static const uint MaxMigratingNodes = BitsPerLong;

  // Stops the VM if a flag is invalid.
  static void initialize();
  static void set_workers(NumaGenTeam* workers) { _workers = workers; }

  static const NumaGenTopology& topology() { return *_topology; }
  static const NumaGenPlacementPolicy& placement() { return _placement; }
  static uint node_count() { return _topology->node_count(); }

  // The thread can move at any moment, so callers ask once per operation. A stale answer is only slower.
  static uint current_node();
  static uint allocation_node(uint thread_node = current_node()) {
    return _placement.pool_for(thread_node, *_topology);
  }

  // Whether the collector tells the kernel where memory belongs. If not, the first touch decides.
  static bool binds() { return _placement.kind() != NumaGenPlacementPolicy::Kind::Kernel; }

  // Whether any thread can touch memory for any node. If not, it has to be left for its user to touch.
  static bool can_place_ahead();

  // Places untouched memory. If the node is full, the kernel takes the nearest allowed one.
  static void bind(void* start, size_t bytes, uint node);

  // Puts a bound stride of the heap on its node, where binding is not enough for that. Explicit
  // large pages are never given back, so they may have been touched on another node.
  static void place(void* start, size_t bytes, uint node, bool may_be_touched, bool is_filled);

  // Whether pages that the current thread touches first will lie on the node, if need be since it can go there.
  static bool can_touch_for(uint node);

  // This node, unless a Java thread has left it and memory is not bound. Then it is the thread's present one.
  // Its first touch would otherwise put fresh pages there for good, although they belong to the other's pool.
  static uint placeable_node(uint node);

  // Whether there are several nodes, and the kernel will say on which one a page is.
  static bool can_locate_pages() { return _can_locate_pages; }

  // Gives the id of each page's node, or a negative number if it is untouched or that is unknown. It is one system
  // call.
  static void find_pages(const GrowableArrayView<void*>& pages, int* node_ids);

  // Calls function(void* page, uint node) for each page that is found on a usable node. It needs a ResourceMark.
  template <typename Function>
  static void nodes_of_pages_do(const GrowableArrayView<void*>& pages, Function function) {
    int* const node_ids = NEW_RESOURCE_ARRAY(int, pages.length());
    find_pages(pages, node_ids);
    for (int i = 0; i < pages.length(); i++) {
      if (_topology->ids().contains(node_ids[i])) {
        function(pages.at(i), _topology->node_with_id(node_ids[i]));
      }
    }
  }

  // Whether data is moved to the nodes that use it.
  static bool migrates() { return _migrates; }
  static void stop_migrating() { _migrates = false; }

  // Unbound memory that another node has been using may have been moved there by the kernel's balancer.
  // This drops its contents, if so, and puts it back on its node.
  static void renew_if_strayed(void* start, size_t bytes, uint node);

  // What the kernel could give the node. The size is that of explicit large pages, or zero.
  static size_t free_bytes(uint node, size_t large_page_bytes);

  // These are harmless for memory that has been uncommitted. The first needs can_locate_pages().
  static void move_pages(char* start, size_t bytes, size_t page_bytes, uint node);
  static void leave_to_balancer(void* start, size_t bytes);
  static void take_from_balancer(void* start, size_t bytes, uint node);
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENNUMA_HPP
