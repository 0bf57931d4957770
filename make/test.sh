#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Builds both JDKs, runs lint and the quick part of every suite, and adds up their PASS and FAIL lines.
set -uo pipefail
source "$(dirname "$0")/common.sh"
cd "$ROOT_DIR" || exit
unset TEST

SUITES=(make/lint.sh make/gtest.sh test/{demo,jtreg,tools,programs,stress,scaling,conformance,numa,release}/run.sh jmh/run.sh)
RESULTS=$BUILD_DIR/test-results.txt
LOGS=$BUILD_DIR/test-logs

build() {
  make/build-jdk.sh release && make/build-jdk.sh fastdebug && make/fetch-jtreg.sh
}

# A suite that dies, or that checks nothing, must not look like one that passed.
run_suite() {
  local suite=$1 log=$LOGS/${1//\//-}.log start=$SECONDS status=0
  step "Running $suite"
  "$suite" </dev/null | tee "$log" || status=$?
  if ! grep -aq '^FAIL ' "$log"; then
    if ((status != 0)); then
      echo "FAIL $suite ended with status $status" | tee --append "$log"
    elif ! grep -aq '^PASS ' "$log"; then
      echo "FAIL $suite checked nothing" | tee --append "$log"
    fi
  fi
  grep -aE '^(PASS|FAIL) ' "$log" >>"$RESULTS"
  step "$suite took $((SECONDS - start)) s"
}

rm -rf "$LOGS"
mkdir -p "$LOGS"
: >"$RESULTS"

if build; then
  for suite in "${SUITES[@]}"; do
    run_suite "$suite"
  done
else
  echo "FAIL build" >>"$RESULTS"
fi

passed=$(grep -ac '^PASS ' "$RESULTS")
failed=$(grep -ac '^FAIL ' "$RESULTS")
echo
sed -n 's/^FAIL /Failed: /p' "$RESULTS"
echo "$passed passed, $failed failed" | tee --append "$RESULTS"
((failed == 0))
