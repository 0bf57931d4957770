# SPDX-License-Identifier: GPL-2.0-only
# The CPUs of a running VM change, as by the kubelet or `taskset -a`. The probe Resized explains its lines.
# shellcheck shell=bash

# All workers exist from the start, and there are enough of them for every node.
RESIZED="-XX:ParallelGCThreads=4 -XX:ConcGCThreads=4 -XX:-UseDynamicNumberOfGCThreads Resized"

# have_cpus STEP MOMENT NAME_PATTERN CPUS...: the different affinities of these threads, sorted.
have_cpus() {
  local found
  found=$(output | grep -P "^$1 $2 \S+ $3" | cut -d ' ' -f 3 | sort -u | xargs)
  [[ $found == "${*:4}" ]] || complain "at '$1 $2', the threads '$3' may run on '$found', not '${*:4}'"
}

# follows STEP PROCESSORS WORKERS_CPUS...: the workers have these, and all threads but the collector's have the step's.
follows() {
  have_cpus "$1" '(changed|paused|marked)' '(?!NumaGen)' "${1#*=}" && says "^$1 processors $2\$" &&
    have_cpus "$1" '(paused|marked)' 'NumaGen Worker' "${@:3}" && have_cpus "$1" marked 'NumaGen Marker' "${@:3}"
}

# follows_cpuset FLAGS [COMMAND_PREFIX...]: the first change leaves one of the old CPUs, and the second brings all back.
follows_cpuset() {
  succeeds in-cpuset 0-1 0-3 "${@:2}" "$NUMAGEN" "$1" "$RESIZED" cpuset=1-3 cpuset=0-3 &&
    have_cpus start marked 'NumaGen Worker' 0 1 && follows cpuset=1-3 3 1 2 3 && follows cpuset=0-3 4 0 1 2 3
}

check_cpuset_change() {
  follows_cpuset ""
}

check_cpuset_change_no_libnuma() {
  follows_cpuset "" without-libnuma
}

check_cpuset_change_pretouched() {
  follows_cpuset "$TOUCHED_AT_START" && follows_cpuset "$TOUCHED_AT_START" "$DOCKER"
}

# Workers that were never pinned need no pause to follow. The later steps pin them, and set them free again.
check_cpuset_change_from_one_node() {
  succeeds in-cpuset 2 1-3 "$NUMAGEN" "$RESIZED" cpuset=2-3 cpuset=2-5 cpuset=4 cpuset=4-5 &&
    have_cpus cpuset=2-3 changed 'NumaGen (Worker|Marker)' 2-3 && follows cpuset=2-3 2 2-3 &&
    have_cpus cpuset=2-5 changed 'NumaGen (Worker|Marker)' 2-5 && follows cpuset=2-5 4 2-3 4-5 &&
    follows cpuset=4 1 4 && have_cpus cpuset=4-5 changed 'NumaGen (Worker|Marker)' 4-5 && follows cpuset=4-5 2 4-5
}

check_taskset_change() {
  succeeds taskset -c 2-3 without-libnuma "$NUMAGEN" "$RESIZED" taskset=3-5 taskset=2-3 taskset=2-4 &&
    follows taskset=3-5 3 3 4-5 && follows taskset=2-3 2 2-3 && follows taskset=2-4 3 2-3 4
}

full regular cpuset_change "all threads follow a changed cpuset, and the workers are spread anew"
core regular cpuset_change_no_libnuma "without libnuma, all threads follow a changed cpuset"
full regular cpuset_change_pretouched "all threads follow a changed cpuset after AlwaysPreTouch, also with Docker's denials"
full irregular cpuset_change_from_one_node "workers are pinned only while the cpuset spans nodes"
full irregular taskset_change "workers are spread anew after taskset -a, and no other thread leaves its CPUs"
