// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/migration/numaGenUseSampler.hpp"
#include "gc/numagen/numa/numaGenSysfs.hpp"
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

#include <sys/resource.h>
#include <ucontext.h>

// The kernel looks at these timers only when it ticks, which is 100 to 1,000 times a second.
static const long SampleNanos = 4L * NANOSECS_PER_MILLISEC;

// Enough for several chunks in each sample of a tenth of a second.
static const uint SlotsPerProcessor = 128;

// Each timer holds one of the signals that the user's processes may have pending, and NIO needs those to wake threads.
static const rlim_t PendingSignalsPerTimer = 8;

// Reading a thread's clock takes up to a microsecond, so this costs a few thousandths of one processor.
static const jlong ThreadsPerMillisecond = 2;

// It is ignored by default, debuggers pass it on, and a program that handles it has to expect some without a cause.
static const int SampleSignal = SIGURG;

PaddedEnd<NumaGenUseSampler::Ring>* NumaGenUseSampler::_rings = nullptr;
uint NumaGenUseSampler::_ring_slots = 0;
uint NumaGenUseSampler::_next_thread = 0;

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

static struct sigaction current_action() {
  struct sigaction action = {};
  sigaction(SampleSignal, nullptr, &action);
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
  if (current_action().sa_handler != SIG_DFL && current_action().sa_handler != SIG_IGN) {
    return "the program has taken SIGURG";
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
  sigaction(SampleSignal, &action, nullptr);
  return nullptr;
}

// The kernel's name for a thread's CPU clock. A native thread may have ended without detaching,
// and pthread_getcpuclockid would then read freed memory.
static clockid_t cpu_clock_of(pid_t thread_id) {
  const uint scheduled_time_of_thread = 6;
  return static_cast<clockid_t>(~static_cast<uint>(thread_id) << 3 | scheduled_time_of_thread);
}

static bool is_busy(JavaThread* thread, jlong now_nanos) {
  timespec cpu = {};
  clock_gettime(cpu_clock_of(thread->osthread()->thread_id()), &cpu);
  return NumaGenThreadData::of(thread)->use_timer().activity.is_busy(
      now_nanos, cpu.tv_sec * NANOSECS_PER_SEC + cpu.tv_nsec, SampleNanos);
}

// What other processes hold counts too, so any number of VMs together take no more than one.
static size_t spare_timers() {
  rlimit limit = {};
  getrlimit(RLIMIT_SIGPENDING, &limit);
  const size_t share = limit.rlim_cur / PendingSignalsPerTimer;
  return share - MIN2(share, NumaGenSysfs::queued_signals());
}

// A thread that gets no timer only goes unseen.
static void start_timer(JavaThread* thread) {
  NumaGenThreadData::UseTimer& timer = NumaGenThreadData::of(thread)->use_timer();
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SampleSignal;
  event._sigev_un._tid = thread->osthread()->thread_id();
  timer.exists = timer_create(cpu_clock_of(thread->osthread()->thread_id()), &event, &timer.id) == 0;
  if (timer.exists) {
    const itimerspec period = {{0, SampleNanos}, {0, SampleNanos}};
    timer_settime(timer.id, 0, &period, nullptr);
  }
}

void NumaGenUseSampler::stop_timer(Thread* thread) {
  NumaGenThreadData::UseTimer& timer = NumaGenThreadData::of(thread)->use_timer();
  if (timer.exists) {
    timer_delete(timer.id);
    timer.exists = false;
  }
}

// A thread is not destroyed while it is on a list that is in use.
bool NumaGenUseSampler::follow_threads(jlong millis) {
  if (current_action().sa_sigaction != handle) {
    log_info(gc)("NUMA migration is off: the program has taken SIGURG");
    stop();
    return false;
  }
  const ThreadsListHandle threads;
  const jlong now_nanos = os::javaTimeNanos();
  const uint looks = checked_cast<uint>(MIN2<jlong>(threads.length(), millis * ThreadsPerMillisecond));
  GrowableArrayCHeap<JavaThread*, mtGC> unseen;
  for (uint i = 0; i < looks; i++) {
    JavaThread* const thread = threads.thread_at(_next_thread++ % threads.length());
    if (thread->is_Compiler_thread() || !is_busy(thread, now_nanos)) {
      stop_timer(thread);
    } else if (!NumaGenThreadData::of(thread)->use_timer().exists) {
      unseen.append(thread);
    }
  }
  const size_t started = unseen.is_empty() ? 0 : MIN2<size_t>(unseen.length(), spare_timers());
  for (size_t i = 0; i < started; i++) {
    start_timer(unseen.at(checked_cast<int>(i)));
  }
  log_trace(gc, numa)("Sampling has looked at %u of %u threads, and has timers for %zu of %d newly busy ones", looks,
                      threads.length(), started, unseen.length());
  return true;
}

void NumaGenUseSampler::stop() {
  for (JavaThreadIteratorWithHandle threads; JavaThread* const thread = threads.next();) {
    stop_timer(thread);
  }
}
