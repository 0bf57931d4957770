// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENTEAM_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENTEAM_HPP

#include "gc/numagen/numa/numaGenPinning.hpp"
#include "gc/numagen/tracing/numaGenArrivals.hpp"
#include "gc/shared/workerThread.hpp"
#include "runtime/atomic.hpp"

// Deals out the indices below a count, each to one worker.
class NumaGenIndexClaimer : public StackObj {
  const size_t _count;
  volatile size_t _claimed = 0;

public:
  explicit NumaGenIndexClaimer(size_t count) : _count(count) {}

  // Calls function(size_t index) until all are claimed, by this worker or by others.
  template <typename Function>
  void claim_all(Function function) {
    for (size_t i = Atomic::fetch_then_add(&_claimed, size_t(1)); i < _count;
         i = Atomic::fetch_then_add(&_claimed, size_t(1))) {
      function(i);
    }
  }
};

// Threads that work on one task at a time. They are pinned, and spread evenly over the nodes.
class NumaGenTeam : public WorkerThreads {
  class Task : public WorkerTask {
    NumaGenArrivals _arrivals;
    volatile jlong _busiest_nanos = 0;

    virtual void timed_work(uint worker_id) = 0;

  public:
    Task(const char* name, uint workers);

    jlong busiest_nanos() const { return _busiest_nanos; }
    void work(uint worker_id) final;
  };

  NumaGenPinning::Team _pinning;
  jlong _waited_nanos = 0;

  void on_create_worker(WorkerThread* worker) override;
  void run_timed(Task* task);

public:
  NumaGenTeam(const char* name, uint max_workers) : WorkerThreads(name, max_workers) {}

  // The time that its tasks have taken beyond the CPU time of their busiest workers.
  double waited_seconds() const { return static_cast<double>(_waited_nanos) / NANOSECS_PER_SEC; }

  // Calls function(uint worker_id) in every active worker, and waits for them.
  template <typename Function>
  void run(const char* name, Function function) {
    class Call : public Task {
      const Function& _function;

      void timed_work(uint worker_id) override { _function(worker_id); }

    public:
      Call(const char* name, uint workers, const Function& function) : Task(name, workers), _function(function) {}
    } call(name, active_workers(), function);

    run_timed(&call);
  }

  // The same for work that keeps no more than so many busy. Less than two workers' worth is done by the caller.
  template <typename Function>
  void share(const char* name, size_t worth, Function function) {
    if (worth < 2) {
      function(0);
      return;
    }
    const WithActiveWorkers fewer(this, checked_cast<uint>(MIN2<size_t>(worth, active_workers())));
    run(name, function);
  }

  // Shares the calls of function(uint worker_id, size_t index), for each index below the count.
  template <typename Function>
  void for_each(const char* name, size_t count, size_t worth, Function function) {
    NumaGenIndexClaimer indices(count);
    share(name, worth, [&](uint worker_id) { indices.claim_all([&](size_t index) { function(worker_id, index); }); });
  }
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENTEAM_HPP
