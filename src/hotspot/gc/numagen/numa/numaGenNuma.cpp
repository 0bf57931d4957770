// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/numa/numaGenLibnuma.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/numa/numaGenPinning.hpp"
#include "gc/numagen/numa/numaGenSandbox.hpp"
#include "gc/numagen/numa/numaGenSysfs.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/shared/gc_globals.hpp"
#include "logging/log.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/globals.hpp"
#include "runtime/globals_extension.hpp"
#include "runtime/java.hpp"
#include "runtime/osThread.hpp"
#include "runtime/thread.hpp"
#include "utilities/ostream.hpp"

#include <sched.h>
#include <sys/mman.h>

using Kind = NumaGenPlacementPolicy::Kind;
using Mode = NumaGenLibnuma::Mode;

const NumaGenTopology* NumaGenNuma::_topology = nullptr;
NumaGenTeam* NumaGenNuma::_workers = nullptr;
NumaGenPlacementPolicy NumaGenNuma::_placement;
bool NumaGenNuma::_is_confined = false;
bool NumaGenNuma::_makes_calls = false;
bool NumaGenNuma::_can_locate_pages = false;
bool NumaGenNuma::_migrates = false;
bool NumaGenNuma::_is_kernel_balancing = false;
bool NumaGenNuma::_has_left_to_balancer = false;

static bool has_several_real_nodes() {
  return NumaGenNuma::node_count() > 1 && NumaGenFakeNodes == 0;
}

static NumaGenIdSet only(uint node) {
  NumaGenIdSet ids;
  ids.add(NumaGenNuma::topology().id_of(node));
  return ids;
}

// Returns the nodes that remain usable. A policy from numactl counts as the placement unless the flag is given.
NumaGenIdSet NumaGenNuma::follow_process_policy(const NumaGenIdSet& allowed_ids) {
  NumaGenIdSet policy_ids;
  const Mode mode = NumaGenLibnuma::process_policy(&policy_ids);
  const NumaGenIdSet ids = policy_ids & allowed_ids;
  if (ids.is_empty()) {
    return allowed_ids;
  }
  if (mode == Mode::Bind) {
    _is_confined = true;
    return ids;
  }
  if (!FLAG_IS_DEFAULT(NumaGenPlacement)) {
    return allowed_ids;
  }
  switch (mode) {
    case Mode::Interleave: _placement = NumaGenPlacementPolicy(Kind::Interleave); return ids;
    case Mode::Preferred: _placement = NumaGenPlacementPolicy(Kind::Node, ids.next(0)); return allowed_ids;
    case Mode::PreferredMany: return ids;
    default: _placement = NumaGenPlacementPolicy(Kind::Kernel); return allowed_ids;
  }
}

void NumaGenNuma::initialize() {
  if (!_placement.parse(NumaGenPlacement)) {
    vm_exit_during_initialization("Invalid -XX:NumaGenPlacement", "use local, interleave, node:N, remote or kernel");
  }

  NumaGenMachine* const machine = new NumaGenMachine();
  NumaGenIdSet usable_ids;
  const char* obstacle = nullptr;
  if (NumaGenFakeNodes > 0) {
    for (uint id = 0; id < NumaGenFakeNodes; id++) {
      machine->add_node(static_cast<int>(id), "", "");
    }
    usable_ids = machine->node_ids();
  } else {
    NumaGenSysfs::read_machine(machine);
    usable_ids = NumaGenSysfs::allowed_memory_nodes(*machine);
    if (usable_ids.size() > 1 && _placement.kind() != Kind::Kernel) {
      _makes_calls = NumaGenSandbox::survives_placement();
      obstacle = _makes_calls ? NumaGenLibnuma::load() : "a system call filter forbids it";
      if (obstacle == nullptr) {
        usable_ids = follow_process_policy(usable_ids);
      }
    }
  }

  if (_placement.kind() == Kind::Node && !usable_ids.contains(_placement.node_id())) {
    stringStream remedy;
    remedy.print("node %d has no memory that this process may use. The valid nodes are: ", _placement.node_id());
    usable_ids.print_on(&remedy);
    vm_exit_during_initialization("Invalid -XX:NumaGenPlacement", remedy.base());
  }
  // Evacuation needs no binding, so this goes by the placement that was asked for.
  const uint usable_nodes = checked_cast<uint>(usable_ids.size());
  _migrates = NumaGenMigration && ConcGCThreads > 0 && _placement.kind() == Kind::Local && usable_nodes > 1 &&
              usable_nodes <= MaxMigratingNodes && (_makes_calls || NumaGenFakeNodes > 0);
  if (obstacle != nullptr) {
    log_info(gc)("NUMA binding is off: %s. Memory goes to the node that first touches it", obstacle);
    _placement = NumaGenPlacementPolicy(Kind::Kernel);
  }

  _topology = new NumaGenTopology(*machine, usable_ids);
  NumaGenPinning::initialize(machine, _makes_calls);

  if (has_several_real_nodes() && _makes_calls) {
    bool is_on = false;
    _is_kernel_balancing = NumaGenSysfs::read_balancing(&is_on) && is_on;
    _can_locate_pages = NumaGenLibnuma::can_locate_pages();
    if (!_can_locate_pages) {
      log_info(gc)("NUMA page lookup is off: move_pages is denied. Memory counts as lying where it was first touched");
    }
  }
}

uint NumaGenNuma::current_node() {
  if (node_count() == 1) {
    return 0;
  }
  if (NumaGenFakeNodes > 0) {
    return static_cast<uint>(Thread::current()->osthread()->thread_id()) % NumaGenFakeNodes;
  }
  return _topology->node_of_cpu(sched_getcpu());
}

bool NumaGenNuma::can_place_ahead() {
  return _makes_calls || !has_several_real_nodes();
}

void NumaGenNuma::bind(void* start, size_t bytes, uint node) {
  if (NumaGenFakeNodes > 0) {
    // Harmless advice that splits the mapping as a binding would, so that tests can count the pieces.
    madvise(start, bytes, node % 2 == 0 ? MADV_RANDOM : MADV_SEQUENTIAL);
    return;
  }
  if (!_makes_calls || !binds()) {
    return;
  }
  if (_placement.kind() == Kind::Interleave) {
    NumaGenLibnuma::set_policy(start, bytes, Mode::Interleave, _topology->ids());
  } else if (_is_confined) {
    NumaGenLibnuma::set_policy(start, bytes, Mode::Bind, _topology->ids());
  } else {
    NumaGenLibnuma::set_policy(start, bytes, Mode::Preferred, only(node));
  }
}

void NumaGenNuma::place(void* start, size_t bytes, uint node, bool may_be_touched, bool is_filled) {
  if (!has_several_real_nodes() || _placement.kind() == Kind::Interleave) {
    return;
  }
  if (!binds()) {
    // Otherwise the first touch would be by any worker that copies into the stride. But a thread's new array may be too
    // large for a safepoint to wait for, and the thread will clear it.
    const Thread* const current = Thread::current();
    if (!(is_filled && (current->is_Java_thread() || current->is_VM_thread()))) {
      touch_from(node, start, bytes);
    }
    return;
  }
  if (may_be_touched) {
    NumaGenLibnuma::move_to(start, bytes, only(node));
  }
  if (_is_confined) {
    confine(start, bytes, node);
  }
}

// The VM thread takes memory for threads on other nodes, and a Java thread must stay where it is.
bool NumaGenNuma::can_touch_for(uint node) {
  const Thread* const current = Thread::current();
  return !has_several_real_nodes() || binds() ||
         !(current->is_VM_thread() || (current->is_Java_thread() && current_node() != node));
}

uint NumaGenNuma::placeable_node(uint node) {
  return can_touch_for(node) || !Thread::current()->is_Java_thread() ? node : current_node();
}

void NumaGenNuma::touch_from(uint node, void* start, size_t bytes) {
  const Thread* const current = Thread::current();
  if (!can_touch_for(node)) {
    // The workers are idle, since the VM thread waits while they are not.
    if (current->is_VM_thread() && can_place_ahead()) {
      const WithActiveWorkers one(_workers, 1);
      _workers->run("NumaGen Touch", [&](uint worker_id) { touch_from(node, start, bytes); });
    }
    return;
  }
  const bool is_there = current_node() == node;
  {
    const NumaGenPinning::Visit visit(is_there ? NumaGenSpreader::NoNode : _topology->id_of(node));
    os::pretouch_memory(start, static_cast<char*>(start) + bytes);
  }
  // A node that is full of cached files has passed the pages on. Dropping those is too slow for a Java thread.
  if (migrates() && can_locate_pages() && !current->is_Java_thread()) {
    ResourceMark rm;
    const GrowableArray<void*> last_page(1, 1, static_cast<char*>(start) + bytes - os::vm_page_size());
    nodes_of_pages_do(last_page, [&](void* page, uint found) {
      if (found != node && free_bytes(node, 0) >= bytes) {
        move_pages(static_cast<char*>(start), bytes, os::vm_page_size(), node);
      }
    });
  }
}

// A preference can spill to a node that the user has excluded, and a binding to
// several nodes takes the one nearest to the first touch. So the pages are
// placed by preference, and any that spilled move to the nearest allowed node with room.
void NumaGenNuma::confine(void* start, size_t bytes, uint node) {
  NumaGenLibnuma::set_policy(start, bytes, Mode::Preferred, only(node));
  os::pretouch_memory(start, static_cast<char*>(start) + bytes);
  NumaGenIdSet nearest;
  for (uint rank = 0; rank < node_count(); rank++) {
    nearest.add(_topology->id_of(_topology->nearest(node, rank)));
    if (rank > 0 && NumaGenLibnuma::try_confine(start, bytes, nearest)) {
      break;
    }
  }
  NumaGenLibnuma::set_policy(start, bytes, Mode::Bind, _topology->ids());
}

void NumaGenNuma::find_pages(const GrowableArrayView<void*>& pages, int* node_ids) {
  if (_makes_calls) {
    NumaGenLibnuma::find_pages(pages, node_ids);
  } else {
    const int id = has_several_real_nodes() ? NumaGenSysfs::NoNode : _topology->id_of(0);
    NumaGenSysfs::find_resident_pages(pages, id, node_ids);
  }
}

void NumaGenNuma::renew_if_strayed(void* start, size_t bytes, uint node) {
  if (!binds() && _is_kernel_balancing) {
    os::disclaim_memory(static_cast<char*>(start), bytes);
    touch_from(node, start, bytes);
  }
}

size_t NumaGenNuma::free_bytes(uint node, size_t large_page_bytes) {
  if (NumaGenFakeNodes > 0) {
    return SIZE_MAX;
  }
  const int id = _topology->id_of(node);
  if (large_page_bytes != 0) {
    return NumaGenSysfs::free_large_page_bytes(id, large_page_bytes);
  }
  // Threads that race here store the same value.
  static volatile size_t watermarks[MaxMigratingNodes] = {};
  if (watermarks[node] == 0) {
    watermarks[node] = MAX2<size_t>(1, NumaGenSysfs::watermark_bytes(id));
  }
  // The kernel turns to another node before it drops cached files, unless it is told to move the pages.
  const NumaGenSysfs::Memory memory = NumaGenSysfs::memory_of(id);
  const size_t available = memory.free_bytes + (can_locate_pages() ? memory.clean_cache_bytes : 0);
  return available - MIN2(available, Atomic::load(&watermarks[node]));
}

void NumaGenNuma::move_pages(char* start, size_t bytes, size_t page_bytes, uint node) {
  assert(can_locate_pages(), "the call is denied");
  NumaGenLibnuma::move_pages(start, bytes, page_bytes, _topology->id_of(node));
}

// The balancer leaves alone whatever has a policy, including the one that confines the process.
void NumaGenNuma::leave_to_balancer(void* start, size_t bytes) {
  bool is_balancing = false;
  if (binds() && !_is_confined && NumaGenSysfs::read_balancing(&is_balancing) && is_balancing) {
    NumaGenLibnuma::reset_policy(start, bytes);
    _has_left_to_balancer = true;
  }
}

void NumaGenNuma::take_from_balancer(void* start, size_t bytes, uint node) {
  if (_has_left_to_balancer) {
    bind(start, bytes, node);
  }
}
