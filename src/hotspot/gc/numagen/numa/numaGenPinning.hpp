// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENPINNING_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENPINNING_HPP

#include "gc/numagen/numa/numaGenSpreader.hpp"
#include "memory/allStatic.hpp"
#include "runtime/mutex.hpp"

class Thread;

// How the collector has narrowed a thread's affinity.
struct NumaGenPin : public CHeapObj<mtGC> {
  NumaGenIdSet original_cpus;
  NumaGenIdSet pinned_cpus;
  int node_id; // NoNode if the thread has only inherited the affinity from its creator.
};

// Binds threads to the CPUs of one node, within the affinity that the user gave them.
class NumaGenPinning : AllStatic {
  static const NumaGenMachine* _machine;
  static NumaGenSpreader* _mutators; // Null unless NumaGenPinThreads asks for it.
  static PlatformMutex* _lock;
  static NumaGenIdSet _initial_cpus;

public:
  // Stops the VM if NumaGenPinThreads is invalid.
  static void initialize(const NumaGenMachine* machine);

  // Each team of workers has one.
  static NumaGenSpreader* new_spreader() { return new NumaGenSpreader(*_machine, NumaGenSpreader::NoNode); }

  static void pin_worker(Thread* worker, NumaGenSpreader* team);
  static void pin_current_mutator();

  // Touches memory first. The VM's own threads go to the node for that, and the program's stay where they are.
  static void touch_from(int node_id, void* start, size_t bytes);

  static void on_thread_create(Thread* thread);
  static void on_thread_destroy(Thread* thread);
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENPINNING_HPP
