// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_NUMA_NUMAGENPINNING_HPP
#define SHARE_GC_NUMAGEN_NUMA_NUMAGENPINNING_HPP

#include "gc/numagen/numa/numaGenSpreader.hpp"
#include "memory/allStatic.hpp"
#include "runtime/mutex.hpp"

class Thread;
class WorkerThreads;

// How the collector has narrowed a thread's affinity.
struct NumaGenPin : public CHeapObj<mtGC> {
  NumaGenIdSet original_cpus;
  NumaGenIdSet pinned_cpus;
  int node_id; // NoNode if the thread has only inherited the affinity from its creator.
};

// Binds threads to the CPUs of one node, within the affinity that the user gave them. Since Linux 6.2, a thread
// whose affinity has been set no longer follows its cpuset, and neither do the threads that it starts. So
// Java threads are left alone unless NumaGenPinThreads is given.
class NumaGenPinning : AllStatic {
  static const NumaGenMachine* _machine;
  static NumaGenSpreader* _mutators; // Null unless NumaGenPinThreads asks for it.
  static PlatformMutex* _lock;
  static Thread* _creator;
  static bool _moves_own_threads;

public:
  // Stops the VM if NumaGenPinThreads is invalid.
  static void initialize(const NumaGenMachine* machine, bool moves_own_threads);

  static const NumaGenMachine& machine() { return *_machine; }

  // Those of the VM thread. It is never pinned, so they follow the cpuset.
  static NumaGenIdSet allowed_cpus();

  // Spreads a team of workers evenly over the nodes.
  class Team {
    NumaGenIdSet _cpus;
    NumaGenSpreader* _spreader = nullptr;

  public:
    // Spreads the workers anew if the allowed CPUs have changed. The kernel would keep them to what they had.
    void follow_cpus(const WorkerThreads* workers);
    void add(Thread* worker);
  };

  // Keeps one of the collector's own threads on a node for a while, if it may run there. NoNode does nothing.
  class Visit : public StackObj {
    NumaGenIdSet _own_cpus; // Empty unless the thread has moved.

  public:
    explicit Visit(int node_id);
    ~Visit();
  };

  static void pin_current_mutator();

  static void on_thread_create(Thread* thread);
  static void on_thread_destroy(Thread* thread);
};

#endif // SHARE_GC_NUMAGEN_NUMA_NUMAGENPINNING_HPP
