#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Checks placement against a real kernel, in emulated NUMA machines. They show where pages lie, never speed.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"

SUITE_DIR=$ROOT_DIR/test/numa
OUTPUT_DIR=$BUILD_DIR/numa
source "$ROOT_DIR/test/numa/image.sh"
source "$ROOT_DIR/test/numa/machines.sh"
source "$ROOT_DIR/test/numa/emulator.sh"
source "$ROOT_DIR/test/numa/expectations.sh"

USAGE="usage: run.sh                run the core checks, in one boot
       run.sh full           run all checks but those of peers
       run.sh peers          measure whether data follows its users under G1, Parallel and ZGC
       run.sh CHECK...       run these checks
       run.sh list           list the checks
       run.sh shell MACHINE  run the lines of standard input in a guest (${MACHINES[*]}); there, \$JAVA
                             and \$NUMAGEN start a VM that finds the probes, as in: \$NUMAGEN Lifecycle 0 1
JDK selects the JDK, VM_FLAGS adds flags to NumaGen's runs, and TIME_LIMIT is the seconds of silence allowed (600)."

# `full MACHINE NAME TITLE` declares the function check_NAME as a check, or the command that follows
# the title. `core` also makes it one of the core, and `peer` puts it among the peers instead.
all_checks=()
core_checks=()
peer_checks=()
declare -A machine_of title_of command_of

declare_check() {
  machine_of[$2]=$1
  title_of[$2]=$3
  command_of[$2]=${*:4}
}

full() {
  declare_check "$@"
  all_checks+=("$2")
}

peer() {
  declare_check "$@"
  peer_checks+=("$2")
}

core() {
  full "$@"
  core_checks+=("$2")
}

source "$ROOT_DIR/test/numa/checks/policies.sh"
source "$ROOT_DIR/test/numa/checks/limits.sh"
source "$ROOT_DIR/test/numa/checks/containers.sh"
source "$ROOT_DIR/test/numa/checks/irregular.sh"
source "$ROOT_DIR/test/numa/checks/pinning.sh"
source "$ROOT_DIR/test/numa/checks/affinity.sh"
source "$ROOT_DIR/test/numa/checks/filters.sh"
source "$ROOT_DIR/test/numa/checks/pretouch.sh"
source "$ROOT_DIR/test/numa/checks/migration.sh"

prepare() {
  require_jdk "$JDK"
  mkdir -p "$OUTPUT_DIR"
  build_image
}

run_checks() {
  local machine name log words
  for name in "$@"; do
    [[ -v machine_of[$name] ]] || die "unknown check '$name'"$'\n'"$USAGE"
  done
  prepare
  for machine in "${MACHINES[@]}"; do
    for name in "$@"; do
      [[ ${machine_of[$name]} == "$machine" ]] || continue
      is_running || boot "$machine"
      log=$OUTPUT_DIR/$name.log
      read -ra words <<<"${command_of[$name]:-check_$name}"
      check "numa $name: ${title_of[$name]}" "${words[@]}"
    done
    power_off
  done
  exit_with_verdict
}

run_shell() {
  local command
  [[ " ${MACHINES[*]} " == *" $1 "* ]] || die "unknown machine '$1'"$'\n'"$USAGE"
  prepare </dev/null
  boot "$1"
  while is_running && read -rp "$1# " command; do
    in_guest "JAVA='$JAVA' NUMAGEN='$NUMAGEN'; $command" || echo "exit status $?"
  done
}

case ${1:-} in
  -h | --help) echo "$USAGE" ;;
  list)
    for name in "${all_checks[@]}" "${peer_checks[@]}"; do
      printf '%-35s %-10s %s\n' "$name" "${machine_of[$name]}" "${title_of[$name]}"
    done
    ;;
  shell) run_shell "${2:-}" ;;
  full) run_checks "${all_checks[@]}" ;;
  peers) run_checks "${peer_checks[@]}" ;;
  "") run_checks "${core_checks[@]}" ;;
  *) run_checks "$@" ;;
esac
