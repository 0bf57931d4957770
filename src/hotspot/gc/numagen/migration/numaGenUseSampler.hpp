// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENUSESAMPLER_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENUSESAMPLER_HPP

#include "gc/numagen/numa/numaGenNuma.hpp"
#include "memory/allStatic.hpp"
#include "memory/padded.hpp"
#include "runtime/atomic.hpp"

#include <signal.h>

class Thread;

// Finds out which chunks each node's threads are using. Each busy thread has a timer on its own CPU time, whose
// signal shows what its registers point to. That is mostly what it is waiting for from memory. A handshake would
// not do: by the time of a loop's poll, the object that the loop has read has often left the registers.
//
// The kernel raises such a signal as the thread returns to user mode, so it interrupts no system call.
class NumaGenUseSampler : AllStatic {
  // The newest samples of one node's threads: chunk indices plus one, or zero. Losing some does no harm.
  struct Ring {
    volatile uint* slots = nullptr;
    volatile uint next = 0;
  };

  static PaddedEnd<Ring>* _rings;
  static uint _ring_slots;
  static uint _next_thread; // To look at, by its position in the list.

  static void handle(int signal, siginfo_t* info, void* context);

public:
  // Returns null, or why threads cannot be sampled.
  static const char* initialize();

  // Gives busy threads timers, and takes those of idle ones. It looks at as many threads as the time until the
  // next call allows.
  // If the program has taken the signal for itself, it stops all timers instead, and returns false.
  static bool follow_threads(jlong millis);

  // For the same caller, when the VM ends.
  static void stop();

  // For a thread that is being destroyed.
  static void stop_timer(Thread* thread);

  // Calls function(size_t index, uint node) for each chunk that has been seen since the last call.
  // The chunk may have been freed since.
  template <typename Function>
  static void take_samples(Function function) {
    for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
      for (volatile uint* slot = _rings[node].slots; slot < _rings[node].slots + _ring_slots; slot++) {
        const uint sample = Atomic::load(slot);
        if (sample != 0) {
          Atomic::store(slot, 0U);
          function(sample - 1, node);
        }
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENUSESAMPLER_HPP
