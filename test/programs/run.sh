#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Checks that real programs give the same answers under NumaGen as under a stock collector.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"
source "$ROOT_DIR/test/programs/programs.sh"

PROGRAMS=(garbage h2 lucene maven javac)
USAGE="usage: run.sh [PROGRAM...]              check these programs, by default all: ${PROGRAMS[*]}
       run.sh once PROGRAM VM_FLAG...  run one program with these flags, and print its answers and counters
       run.sh time [REPEATS]           time 'garbage' against Parallel; needs an idle machine
JDK selects the JDK, VM_FLAGS adds flags to NumaGen's runs, and TIME_LIMIT is the seconds allowed per run (900)."

# The targets for the program 'garbage', against Parallel.
PAUSE_DIVISOR=20
TIME_RATIO=1.25

read -ra NUMAGEN <<<"-XX:+UseNumaGenGC ${VM_FLAGS:-}"

# run PROGRAM/VARIANT VM_FLAG...: leaves answers.txt, errors.txt, gc.log and any crash report in that directory.
run() {
  local directory=$OUTPUT_DIR/$1
  rm -rf "$directory"
  mkdir -p "$directory"
  (cd "$directory" && "program_${1%/*}" -Xlog:gc,gc+stats:file=gc.log "${@:2}" >answers.txt 2>errors.txt) &&
    [[ -s $directory/answers.txt ]] && return
  tail -n 20 "$directory/answers.txt" "$directory/errors.txt" >&2
  echo "$1 failed; its files are in $directory" >&2
  return 1
}

# agrees_with REFERENCE PROGRAM/VARIANT VM_FLAG...: runs NumaGen, and compares its answers with an earlier run's.
agrees_with() {
  run "$2" "${NUMAGEN[@]}" "${@:3}" &&
    grep -q 'Using NumaGen' "$OUTPUT_DIR/$2/gc.log" &&
    diff "$OUTPUT_DIR/$1/answers.txt" "$OUTPUT_DIR/$2/answers.txt" | head -n 20
}

# counter PROGRAM/VARIANT NAME: fails if the VM did not print it.
counter() {
  grep -oP "\b$2: \K\d+$" "$OUTPUT_DIR/$1/gc.log"
}

pauses() {
  awk '/ Pause (Young|Full)/ { n++ } END { print n + 0 }' "$OUTPUT_DIR/$1/gc.log"
}

collected_locally() {
  local minors majors publications
  minors=$(counter "$1" minor_collections) && majors=$(counter "$1" major_collections) &&
    publications=$(counter "$1" publications) || return
  echo "$1: $minors minors, $majors majors, $publications publications, $(pauses "$1") pauses"
  ((minors > 0 && majors > 0 && publications > 0))
}

mostly_died_locally() {
  local died private public
  died=$(counter "$1" died_locally_bytes) && private=$(counter "$1" local_allocated_bytes) &&
    public=$(counter "$1" shared_allocated_bytes) && ((private + public > 0)) || return
  echo "$1: $((100 * died / (private + public)))% of $(((private + public) >> 20)) MB died locally"
  ((2 * died > private + public))
}

pauses_rarely() {
  local ours theirs
  # A VM that ended early has printed no counters, and its few pauses prove nothing.
  counter garbage/defaults minor_collections >/dev/null || return
  ours=$(pauses garbage/defaults) theirs=$(pauses garbage/parallel)
  echo "pauses: NumaGen $ours, Parallel $theirs (target: at most 1/$PAUSE_DIVISOR of Parallel's)"
  ((theirs > 0 && ours * PAUSE_DIVISOR <= theirs))
}

check_garbage() {
  run garbage/parallel -XX:+UseParallelGC || die "garbage does not run under Parallel"
  check "garbage: same answers as under Parallel" agrees_with garbage/parallel garbage/defaults
  check "garbage: at most 1/$PAUSE_DIVISOR of Parallel's pauses" pauses_rarely
}

run_under_g1() {
  run "$1/g1" -XX:+UseG1GC || die "$1 does not run under G1"
}

# javac is by far the longest run, so G1's answers are kept for as long as the compiler and its input stay the same.
recall_javac_under_g1() {
  local answers=$OUTPUT_DIR/javac/g1/answers.txt kept
  kept=$CACHE_DIR/programs/javac-$(cat "$JDK/lib/"{modules,src.zip} "$SUITE_DIR/programs.sh" | sha256sum | cut -c1-12)
  if [[ ! -f $kept ]]; then
    run_under_g1 javac
    install -D -m 644 "$answers" "$kept.$$"
    mv "$kept.$$" "$kept"
  fi
  install -D -m 644 "$kept" "$answers"
}

check_against_g1() {
  if [[ $1 == javac ]]; then
    recall_javac_under_g1
  else
    run_under_g1 "$1"
  fi
  check "$1: same answers as under G1" agrees_with "$1/g1" "$1/defaults"
  # A heap that is free to grow may never need a major.
  check "$1: same answers with local heaps forced on" agrees_with "$1/g1" "$1/always" \
    -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=1m
  check "$1: minors, majors and publications with local heaps forced on" collected_locally "$1/always"
}

check_program() {
  step "Running $1"
  case $1 in
    garbage) check_garbage ;;
    lucene)
      check_against_g1 lucene
      check "lucene: most bytes die locally" mostly_died_locally lucene/defaults
      ;;
    *) check_against_g1 "$1" ;;
  esac
}

# milliseconds COMMAND...: the command's wall-clock time.
milliseconds() {
  local start=${EPOCHREALTIME//[.,]/}
  "$@" >&2 || return
  echo $(((${EPOCHREALTIME//[.,]/} - start) / 1000))
}

median() {
  printf '%s\n' "$@" | datamash median 1
}

# The collectors take turns, so that a drift in the machine's speed affects both alike.
time_garbage() {
  local repeats=$1 i ours=() theirs=()
  [[ $repeats =~ ^[1-9][0-9]*$ ]] || die "REPEATS must be a positive number, not '$repeats'"
  "$ROOT_DIR/make/install-packages.sh" datamash
  for ((i = 0; i < repeats; i++)); do
    theirs[i]=$(milliseconds run garbage/parallel -XX:+UseParallelGC)
    ours[i]=$(milliseconds agrees_with garbage/parallel garbage/defaults)
    echo "run $((i + 1)): NumaGen ${ours[i]} ms and $(pauses garbage/defaults) pauses," \
      "Parallel ${theirs[i]} ms and $(pauses garbage/parallel) pauses"
  done
  pauses_rarely || echo "The target for pauses is missed."
  awk -v ours="$(median "${ours[@]}")" -v theirs="$(median "${theirs[@]}")" -v target=$TIME_RATIO 'BEGIN {
    printf "median time: NumaGen %d ms, Parallel %d ms, ratio %.2f (target: at most %s)\n",
      ours, theirs, ours / theirs, target
  }'
}

prepare() {
  local program
  for program in "$@"; do
    [[ " ${PROGRAMS[*]} " == *" $program "* ]] || die "unknown program '$program'"$'\n'"$USAGE"
  done
  require_jdk "$JDK"
  [[ $* == javac ]] || build_drivers
  [[ $* != *javac* ]] || unpack_java_base
}

mkdir -p "$OUTPUT_DIR"
case ${1:-} in
  -h | --help) echo "$USAGE" ;;
  once)
    prepare "${2:-}"
    run "$2/once" "${@:3}"
    tail -n 20 "$OUTPUT_DIR/$2/once/"{answers.txt,gc.log}
    ;;
  time)
    prepare garbage
    time_garbage "${2:-7}"
    ;;
  *)
    (($# > 0)) || set -- "${PROGRAMS[@]}"
    prepare "$@"
    for program in "$@"; do
      check_program "$program"
    done
    exit_with_verdict
    ;;
esac
