// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTCYCLE_HPP
#define SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTCYCLE_HPP

#include "gc/numagen/concurrent/numaGenConcurrentMarker.hpp"
#include "gc/numagen/concurrent/numaGenConcurrentPolicy.hpp"
#include "memory/allocation.hpp"

class NumaGenChunk;
class WorkerThreads;

// Frees the eden's chunks in which every object has died, without a pause, and offers
// nurseries those in which most have. Nothing moves, and each thread stops only to have
// its own roots scanned.
//
// Marking ends with a round of such scans that leaves nothing grey. The first thread
// to hold a white object after its scan would have had to read it from a black one,
// or from a grey one. There is no such black one, and the thread that shaded the grey one held
// it while it was white, and so queued it before its own scan.
//
// The VM thread runs the cycle, which keeps every safepoint out of it. So it is abandoned if it takes too long.
class NumaGenConcurrentCycle : public StackObj {
public:
  struct Result {
    const char* obstacle = nullptr; // Why the cycle was abandoned.
    uint rounds = 0;
    size_t freed_bytes = 0;
    size_t offered_bytes = 0;
    size_t lasting_objects = 0; // Marked in chunks that many cycles have kept.
    NumaGenConcurrentWork work;
    jlong cpu_nanos = 0; // Of the VM thread and the worker.

    bool is_too_much_work() const { return obstacle == NumaGenConcurrentWork::TooMuch; }
  };

private:
  WorkerThreads* const _workers;
  Result _result;

  template <typename Function>
  void handshake(const char* name, Function function);

  static bool is_too_much_to_begin();
  static void condemn();
  void arm();
  void scan_threads(const NumaGenDeadline& deadline);
  void trace_from_roots(NumaGenConcurrentMarker* marker);
  void mark(const NumaGenDeadline& deadline);
  void disarm();
  void discard(NumaGenChunk* chunk);
  void keep(NumaGenChunk* chunk);
  void sweep();

public:
  explicit NumaGenConcurrentCycle(WorkerThreads* workers) : _workers(workers) {}

  Result run();
};

#endif // SHARE_GC_NUMAGEN_CONCURRENT_NUMAGENCONCURRENTCYCLE_HPP
