// SPDX-License-Identifier: GPL-2.0-only
// Usage: in-sandbox [--kill|--kill-thread|--trap] SYSCALL[,SYSCALL...] COMMAND...
// Runs the command as nobody, with these system calls denied as a container's seccomp profile denies them.
// With an option they are fatal instead. The first is what systemd's SystemCallFilter does.

#include <err.h>
#include <errno.h>
#include <seccomp.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static uint32_t fatal_action(const char* option) {
  if (strcmp(option, "--kill") == 0) {
    return SCMP_ACT_KILL_PROCESS;
  }
  if (strcmp(option, "--kill-thread") == 0) {
    return SCMP_ACT_KILL_THREAD;
  }
  if (strcmp(option, "--trap") == 0) {
    return SCMP_ACT_TRAP;
  }
  errx(2, "unknown option '%s'", option);
}

int main(int argc, char** argv) {
  const bool is_fatal = argc > 1 && argv[1][0] == '-';
  const uint32_t action = is_fatal ? fatal_action(argv[1]) : SCMP_ACT_ERRNO(EPERM);
  if (is_fatal) {
    argc--;
    argv++;
  }
  if (argc < 3) {
    errx(2, "usage: in-sandbox [--kill|--kill-thread|--trap] SYSCALL[,SYSCALL...] COMMAND...");
  }
  if (setgid(NOBODY) != 0 || setuid(NOBODY) != 0) {
    err(1, "cannot drop privileges");
  }
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  for (char* name = strtok(argv[1], ","); name != NULL; name = strtok(NULL, ",")) {
    // The probes need move_pages to judge the VM. They name their thread, where the VM passes zero.
    const unsigned conditions = !is_fatal && strcmp(name, "move_pages") == 0 ? 1 : 0;
    if (seccomp_rule_add(filter, action, seccomp_syscall_resolve_name(name), conditions, SCMP_A0(SCMP_CMP_EQ, 0)) !=
        0) {
      errx(1, "cannot deny the system call '%s'", name);
    }
  }
  if (seccomp_load(filter) != 0) {
    errx(1, "cannot load the seccomp filter");
  }
  execvp(argv[2], argv + 2);
  err(1, "cannot run %s", argv[2]);
}
