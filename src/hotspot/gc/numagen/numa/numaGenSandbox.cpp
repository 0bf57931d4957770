// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenSandbox.hpp"
#include "gc/numagen/numa/numaGenSysfs.hpp"
#include "os_posix.hpp"
#include "runtime/os.hpp"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <initializer_list>

// With these arguments, each call either fails or does nothing.
static bool survives_calls(std::initializer_list<long> numbers) {
  if (!NumaGenSysfs::has_system_call_filter()) {
    return true;
  }
  // Unlike fork(), this runs none of the program's handlers, and sends it no SIGCHLD.
  const pid_t child = static_cast<pid_t>(syscall(SYS_clone, 0L, 0L, 0L, 0L, 0L));
  if (child == 0) {
    prctl(PR_SET_DUMPABLE, 0);
    for (const long number : numbers) {
      syscall(number, 0L, 0L, 0L, 0L, 0L, 0L);
    }
    os::_exit(0);
  }
  int status = 0;
  pid_t ended = -1;
  if (child > 0) {
    RESTARTABLE(waitpid(child, &status, __WALL), ended);
  }
  return ended > 0 && WIFEXITED(status);
}

// libnuma calls set_mempolicy as it is loaded.
bool NumaGenSandbox::survives_placement() {
  return survives_calls({SYS_get_mempolicy, SYS_set_mempolicy, SYS_mbind, SYS_move_pages, SYS_sched_setaffinity});
}

bool NumaGenSandbox::survives_pinning() {
  return survives_calls({SYS_sched_setaffinity});
}
