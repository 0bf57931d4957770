// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/numa/numaGenPinning.hpp"
#include "gc/numagen/numa/numaGenSysfs.hpp"
#include "runtime/init.hpp"
#include "runtime/java.hpp"
#include "runtime/os.hpp"
#include "runtime/osThread.hpp"
#include "utilities/ostream.hpp"

#include <sched.h>

const NumaGenMachine* NumaGenPinning::_machine = nullptr;
NumaGenSpreader* NumaGenPinning::_mutators = nullptr;
PlatformMutex* NumaGenPinning::_lock = nullptr;
NumaGenIdSet NumaGenPinning::_initial_cpus;

static NumaGenIdSet affinity_of(Thread* thread) {
  NumaGenIdSet cpus;
  sched_getaffinity(thread->osthread()->thread_id(), sizeof(cpus), reinterpret_cast<cpu_set_t*>(cpus.mask()));
  return cpus;
}

// A failure costs locality and nothing else.
static void set_affinity(Thread* thread, const NumaGenIdSet& cpus) {
  sched_setaffinity(thread->osthread()->thread_id(), sizeof(cpus), reinterpret_cast<const cpu_set_t*>(cpus.mask()));
}

static int node_near_device(const char* device, const NumaGenMachine& machine) {
  stringStream remedy;
  int id = NumaGenSysfs::NoNode;
  if (!NumaGenSysfs::find_device(device, &id)) {
    remedy.print("there is no device %.64s. The devices are:", device);
    NumaGenSysfs::print_devices_on(&remedy);
  } else if (machine.node_ids().contains(id)) {
    return id;
  } else if (machine.node_ids().size() == 1) {
    return machine.node_ids().next(0);
  } else {
    remedy.print("the kernel gives no NUMA node for %s. Name the physical device behind it, or use spread", device);
  }
  vm_exit_during_initialization("Invalid -XX:NumaGenPinThreads", remedy.base());
  return NumaGenSpreader::NoNode;
}

void NumaGenPinning::initialize(const NumaGenMachine* machine) {
  _machine = machine;
  _lock = new PlatformMutex();
  _initial_cpus = affinity_of(Thread::current());

  const char* const near = "near:";
  if (strcmp(NumaGenPinThreads, "spread") == 0) {
    _mutators = new_spreader();
  } else if (strncmp(NumaGenPinThreads, near, strlen(near)) == 0) {
    _mutators = new NumaGenSpreader(*machine, node_near_device(NumaGenPinThreads + strlen(near), *machine));
  } else if (strcmp(NumaGenPinThreads, "none") != 0) {
    vm_exit_during_initialization("Invalid -XX:NumaGenPinThreads", "use none, spread or near:DEVICE");
  }
}

void NumaGenPinning::pin_worker(Thread* worker, NumaGenSpreader* team) {
  if (_machine->node_ids().size() == 1) {
    return;
  }
  const NumaGenIdSet cpus = affinity_of(worker);
  NumaGenLocker locker(_lock);
  const int id = team->assign(cpus);
  if (id != NumaGenSpreader::NoNode) {
    set_affinity(worker, cpus & _machine->cpus_of(id));
  }
}

void NumaGenPinning::pin_current_mutator() {
  if (_mutators == nullptr) {
    return;
  }
  Thread* const current = Thread::current();
  NumaGenPin*& pin = NumaGenThreadData::of(current)->pin();

  // What the thread has merely inherited from a pinned creator is not the user's choice.
  NumaGenIdSet cpus = affinity_of(current);
  if (pin != nullptr && cpus == pin->pinned_cpus) {
    cpus = pin->original_cpus;
  }

  NumaGenLocker locker(_lock);
  const int id = _mutators->assign(cpus);
  if (id != NumaGenSpreader::NoNode) {
    delete pin;
    pin = new NumaGenPin();
    pin->original_cpus = cpus;
    pin->pinned_cpus = cpus & _machine->cpus_of(id);
    pin->node_id = id;
    set_affinity(current, pin->pinned_cpus);
  }
}

void NumaGenPinning::touch_from(int node_id, void* start, size_t bytes) {
  Thread* const current = Thread::current();
  const NumaGenIdSet own_cpus = affinity_of(current);
  const NumaGenIdSet node_cpus = _initial_cpus & _machine->cpus_of(node_id);
  // A running program may change its threads' affinity at any moment, and they ask for their own node's memory.
  const bool goes_there = (!current->is_Java_thread() || !is_init_completed()) && !node_cpus.is_empty();
  if (goes_there) {
    set_affinity(current, node_cpus);
  }
  os::pretouch_memory(start, static_cast<char*>(start) + bytes);
  if (goes_there) {
    set_affinity(current, own_cpus);
  }
}

void NumaGenPinning::on_thread_create(Thread* thread) {
  // A thread that attaches itself has no creator here.
  Thread* const creator = Thread::current_or_null();
  if (creator != nullptr && creator != thread && NumaGenThreadData::of(creator)->pin() != nullptr) {
    NumaGenPin* const pin = new NumaGenPin(*NumaGenThreadData::of(creator)->pin());
    pin->node_id = NumaGenSpreader::NoNode;
    NumaGenThreadData::of(thread)->pin() = pin;
  }
}

void NumaGenPinning::on_thread_destroy(Thread* thread) {
  NumaGenPin* const pin = NumaGenThreadData::of(thread)->pin();
  if (pin != nullptr && pin->node_id != NumaGenSpreader::NoNode) {
    NumaGenLocker locker(_lock);
    _mutators->release(pin->node_id);
  }
  delete pin;
}
