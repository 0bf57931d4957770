# SPDX-License-Identifier: GPL-2.0-only
# Boots a machine, and runs commands in it over a serial line. guest/init is the other end.
# shellcheck shell=bash

# NUMA balancing is off, so that where a page lies is the collector's doing and not a later repair.
KERNEL_OPTIONS="console=ttyS0 quiet panic=-1 numa_balancing=disable mitigations=off no_timer_check cryptomgr.notests"

# All CPUs share one host thread: with a thread each, QEMU can execute half of an instruction that HotSpot
# patches, and the VM dies of SIGILL. Nehalem lacks AVX and fast string moves, which are slow to emulate.
PROCESSOR=(-accel "tcg,thread=single" -cpu Nehalem)

emulator_pid=

# Copies the guest's answer to standard output, and returns the status that ends it.
read_answer() {
  local line
  while IFS= read -r -t "${TIME_LIMIT:-600}" -u "$from_guest" line; do
    [[ $line == '@exit '* ]] && return "${line#@exit }"
    printf '%s\n' "$line"
  done
  echo "The guest stopped answering. Its console is in $console_log"
  power_off
  return 1
}

# boot MACHINE
boot() {
  local options
  step "Booting the $1 machine"
  read -rd '' -a options < <("machine_$1") || true
  console_log=$OUTPUT_DIR/$1-console.log
  coproc QEMU {
    exec qemu-system-x86_64 "${PROCESSOR[@]}" -nodefaults -nic none -display none -no-reboot \
      "${options[@]}" -kernel "$KERNEL" -initrd "$INITRAMFS" -append "$KERNEL_OPTIONS" \
      -serial "file:$console_log" -serial stdio 2>"$OUTPUT_DIR/$1-qemu.log"
  }
  emulator_pid=$!
  # Bash closes a coprocess's own descriptors in subshells, and when it ends.
  exec {from_guest}<&"${QEMU[0]}" {to_guest}>&"${QEMU[1]}"
  read_answer >&2 || die "the $1 machine did not boot: $(cat "$OUTPUT_DIR/$1-qemu.log")"
}

power_off() {
  [[ -n $emulator_pid ]] || return 0
  kill "$emulator_pid" 2>/dev/null || true
  wait "$emulator_pid" 2>/dev/null || true
  exec {from_guest}<&- {to_guest}>&-
  emulator_pid=
}
trap power_off EXIT

is_running() {
  [[ -n $emulator_pid ]]
}

# in_guest COMMAND...: the guest's shell parses the words again.
in_guest() {
  echo "$*" >&"$to_guest"
  read_answer
}
