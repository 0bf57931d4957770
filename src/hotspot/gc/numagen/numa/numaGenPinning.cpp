// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/numa/numaGenPinning.hpp"
#include "gc/numagen/numa/numaGenSandbox.hpp"
#include "gc/numagen/numa/numaGenSysfs.hpp"
#include "gc/shared/workerThread.hpp"
#include "memory/iterator.hpp"
#include "runtime/init.hpp"
#include "runtime/java.hpp"
#include "runtime/os.hpp"
#include "runtime/osThread.hpp"
#include "runtime/vmThread.hpp"
#include "utilities/ostream.hpp"

#include <sched.h>

const NumaGenMachine* NumaGenPinning::_machine = nullptr;
NumaGenSpreader* NumaGenPinning::_mutators = nullptr;
PlatformMutex* NumaGenPinning::_lock = nullptr;
Thread* NumaGenPinning::_creator = nullptr;
bool NumaGenPinning::_moves_own_threads = false;

static NumaGenIdSet affinity_of(Thread* thread) {
  NumaGenIdSet cpus;
  sched_getaffinity(thread->osthread()->thread_id(), sizeof(cpus), reinterpret_cast<cpu_set_t*>(cpus.mask()));
  return cpus;
}

// A failure costs locality and nothing else.
static void set_affinity(Thread* thread, const NumaGenIdSet& cpus) {
  sched_setaffinity(thread->osthread()->thread_id(), sizeof(cpus), reinterpret_cast<const cpu_set_t*>(cpus.mask()));
}

// Only a thread that has asked for every CPU follows its cpuset again. That must not undo a narrower taskset.
static void move_within(Thread* thread, const NumaGenIdSet& cpus, const NumaGenIdSet& allowed) {
  if (cpus == allowed && !(affinity_of(thread) == cpus)) {
    set_affinity(thread, NumaGenIdSet::all());
  }
  if (!(affinity_of(thread) == cpus)) {
    set_affinity(thread, cpus);
  }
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

void NumaGenPinning::initialize(const NumaGenMachine* machine, bool moves_own_threads) {
  _machine = machine;
  _creator = Thread::current();
  _lock = new PlatformMutex();
  _moves_own_threads = moves_own_threads;

  const char* const near = "near:";
  if (strcmp(NumaGenPinThreads, "spread") == 0) {
    _mutators = new NumaGenSpreader(*machine, NumaGenSpreader::NoNode);
  } else if (strncmp(NumaGenPinThreads, near, strlen(near)) == 0) {
    _mutators = new NumaGenSpreader(*machine, node_near_device(NumaGenPinThreads + strlen(near), *machine));
  } else if (strcmp(NumaGenPinThreads, "none") != 0) {
    vm_exit_during_initialization("Invalid -XX:NumaGenPinThreads", "use none, spread or near:DEVICE");
  }
  if (_mutators != nullptr && machine->node_ids().size() > 1 && !NumaGenSandbox::survives_pinning()) {
    vm_exit_during_initialization("Invalid -XX:NumaGenPinThreads", "a system call filter forbids sched_setaffinity");
  }
}

// The VM thread is never pinned. Before there is one, workers may be, but not the thread that creates the VM.
NumaGenIdSet NumaGenPinning::allowed_cpus() {
  Thread* const vm_thread = VMThread::vm_thread();
  if (vm_thread != nullptr && vm_thread->osthread() != nullptr) {
    return affinity_of(vm_thread);
  }
  return affinity_of(_creator != nullptr && !is_init_completed() ? _creator : Thread::current());
}

void NumaGenPinning::Team::follow_cpus(const WorkerThreads* workers) {
  if (!_moves_own_threads) {
    return;
  }
  const NumaGenIdSet cpus = allowed_cpus();
  if (cpus == _cpus) {
    return;
  }
  _cpus = cpus;
  delete _spreader;
  _spreader = new NumaGenSpreader(*_machine, NumaGenSpreader::NoNode);

  class Adder : public ThreadClosure {
    Team* const _team;

  public:
    explicit Adder(Team* team) : _team(team) {}
    void do_thread(Thread* worker) override { _team->add(worker); }
  } adder(this);
  workers->threads_do(&adder);
}

void NumaGenPinning::Team::add(Thread* worker) {
  const int id = _spreader == nullptr ? NumaGenSpreader::NoNode : _spreader->assign(_cpus);
  if (id != NumaGenSpreader::NoNode) {
    move_within(worker, _cpus & _machine->cpus_of(id), _cpus);
  }
}

NumaGenPinning::Visit::Visit(int node_id) {
  if (node_id == NumaGenSpreader::NoNode || !_moves_own_threads) {
    return;
  }
  Thread* const current = Thread::current();
  assert(!current->is_Java_thread() && !current->is_VM_thread(), "must stay where it is");
  const NumaGenIdSet node_cpus = allowed_cpus() & _machine->cpus_of(node_id);
  if (!node_cpus.is_empty()) {
    _own_cpus = affinity_of(current);
    set_affinity(current, node_cpus);
  }
}

NumaGenPinning::Visit::~Visit() {
  if (!_own_cpus.is_empty()) {
    move_within(Thread::current(), _own_cpus, allowed_cpus());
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
    move_within(current, pin->pinned_cpus, allowed_cpus());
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
