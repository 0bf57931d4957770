// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/migration/numaGenUseSampler.hpp"
#include "logging/log.hpp"
#include "memory/allocation.inline.hpp"
#include "memory/padded.inline.hpp"
#include "oops/compressedOops.inline.hpp"
#include "os_linux.hpp"
#include "runtime/javaThread.inline.hpp"
#include "runtime/osThread.hpp"
#include "runtime/safefetch.hpp"
#include "runtime/threadSMR.hpp"
#include "utilities/powerOfTwo.hpp"

#include <ucontext.h>

// The kernel looks at these timers only when it ticks, which is 100 to 1,000 times a second.
static const long SampleNanos = 4L * NANOSECS_PER_MILLISEC;

// Enough for several chunks in each sample of a tenth of a second.
static const uint SlotsPerProcessor = 128;

// The JDK's channels use one of the highest real-time signals, and libraries count up from the lowest.
static const int HighSignalsInUse = 4;

PaddedEnd<NumaGenUseSampler::Ring>* NumaGenUseSampler::_rings = nullptr;
uint NumaGenUseSampler::_ring_slots = 0;
int NumaGenUseSampler::_signal = 0;

// A register may hold any number, so this is a guess. The chunk's owner may be freeing it at this moment.
static bool looks_like_object(intptr_t* header) {
  const size_t index = NumaGenChunks::index_of(header);
  return index < NumaGenChunks::count() && is_object_aligned(header) &&
         NumaGenChunks::kind_at(index) > NumaGenChunkKind::LargeTail &&
         markWord(static_cast<uintptr_t>(SafeFetchN(header, 0))).is_unlocked();
}

// It takes no lock and allocates nothing.
void NumaGenUseSampler::handle(int signal, siginfo_t* info, void* context) {
  const Thread* const current = Thread::current_or_null_safe();
  if (current == nullptr || !current->is_Java_thread() ||
      JavaThread::cast(current)->thread_state() != _thread_in_Java) {
    return;
  }
  const int saved_errno = errno;
  Ring& ring = _rings[NumaGenNuma::current_node()];
  size_t seen[2 * REG_RSP];
  size_t count = 0;
  const auto consider = [&](uintptr_t value) {
    intptr_t* const header = reinterpret_cast<intptr_t*>(value);
    const size_t index = NumaGenChunks::index_of(header);
    for (size_t i = 0; i < count; i++) {
      if (seen[i] == index) {
        return;
      }
    }
    if (looks_like_object(header)) {
      seen[count++] = index;
      const uint slot = Atomic::add(&ring.next, 1U, memory_order_relaxed) & (_ring_slots - 1);
      Atomic::store(&ring.slots[slot], static_cast<uint>(index + 1));
    }
  };
  // All general registers come before the stack pointer.
  for (int reg = 0; reg < REG_RSP; reg++) {
    const uintptr_t value = static_cast<uintptr_t>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[reg]);
    consider(value);
    if (UseCompressedOops && value <= max_juint) {
      consider(reinterpret_cast<uintptr_t>(CompressedOops::base()) + (value << CompressedOops::shift()));
    }
  }
  errno = saved_errno;
}

static struct sigaction action_for(int signal) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  return action;
}

const char* NumaGenUseSampler::initialize() {
  long major = 0;
  long minor = 0;
  long patch = 0;
  os::Linux::kernel_version(&major, &minor, &patch);
  if (os::Linux::kernel_version_compare(major, minor, patch, 5, 9, 0) < 0) {
    return "before Linux 5.9, its timers could interrupt system calls";
  }
  int signal = SIGRTMAX - HighSignalsInUse;
  while (signal >= SIGRTMIN && action_for(signal).sa_handler != SIG_DFL) {
    signal--;
  }
  if (signal < SIGRTMIN) {
    return "no real-time signal is free";
  }

  _ring_slots = round_up_power_of_2(SlotsPerProcessor * checked_cast<uint>(os::initial_active_processor_count()));
  _rings = PaddedArray<Ring, mtGC>::create_unfreeable(NumaGenNuma::node_count());
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    _rings[node].slots = MmapArrayAllocator<uint>::allocate(_ring_slots, mtGC);
  }

  // Native code may be running on a small stack of its own, and then has another for signals.
  struct sigaction action = {};
  action.sa_sigaction = handle;
  action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
  sigaction(signal, &action, nullptr);
  _signal = signal;
  return nullptr;
}

// A thread that gets no timer, for lack of kernel memory, only goes unseen.
void NumaGenUseSampler::start_timer(JavaThread* thread) {
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = _signal;
  event._sigev_un._tid = thread->osthread()->thread_id();
  clockid_t clock = 0;
  NumaGenThreadData::UseTimer& timer = NumaGenThreadData::of(thread)->use_timer();
  timer.exists = pthread_getcpuclockid(thread->osthread()->pthread_id(), &clock) == 0 &&
                 timer_create(clock, &event, &timer.id) == 0;
  if (timer.exists) {
    const itimerspec period = {{0, SampleNanos}, {0, SampleNanos}};
    timer_settime(timer.id, 0, &period, nullptr);
  }
}

static void stop_timer(Thread* thread) {
  NumaGenThreadData::UseTimer& timer = NumaGenThreadData::of(thread)->use_timer();
  if (timer.exists) {
    timer_delete(timer.id);
    timer.exists = false;
  }
}

// A thread is not destroyed while it is on a list that is in use.
bool NumaGenUseSampler::follow_threads() {
  const bool has_signal = action_for(_signal).sa_sigaction == handle;
  for (JavaThreadIteratorWithHandle threads; JavaThread* const thread = threads.next();) {
    if (!has_signal) {
      stop_timer(thread);
    } else if (!NumaGenThreadData::of(thread)->use_timer().exists && !thread->is_Compiler_thread()) {
      start_timer(thread);
    }
  }
  if (!has_signal) {
    log_info(gc)("NUMA migration is off: the program has taken signal %d", _signal);
  }
  return has_signal;
}

void NumaGenUseSampler::on_thread_destroy(Thread* thread) {
  stop_timer(thread);
}
