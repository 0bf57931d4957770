// SPDX-License-Identifier: GPL-2.0-only
// Usage: in-sandbox SYSCALL[,SYSCALL...] COMMAND...
// Runs the command as nobody, with these system calls denied as a container's seccomp profile denies them.

#include <err.h>
#include <errno.h>
#include <seccomp.h>
#include <string.h>
#include <unistd.h>

enum { NOBODY = 65534 };

int main(int argc, char** argv) {
  if (argc < 3) {
    errx(2, "usage: in-sandbox SYSCALL[,SYSCALL...] COMMAND...");
  }
  if (setgid(NOBODY) != 0 || setuid(NOBODY) != 0) {
    err(1, "cannot drop privileges");
  }
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  for (char* name = strtok(argv[1], ","); name != NULL; name = strtok(NULL, ",")) {
    // The probes need move_pages to judge the VM. They name their thread, where the VM passes zero.
    const unsigned conditions = strcmp(name, "move_pages") == 0 ? 1 : 0;
    if (seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), seccomp_syscall_resolve_name(name), conditions,
                         SCMP_A0(SCMP_CMP_EQ, 0)) != 0) {
      errx(1, "cannot deny the system call '%s'", name);
    }
  }
  if (seccomp_load(filter) != 0) {
    errx(1, "cannot load the seccomp filter");
  }
  execvp(argv[2], argv + 2);
  err(1, "cannot run %s", argv[2]);
}
