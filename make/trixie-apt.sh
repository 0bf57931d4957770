#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: trixie-apt.sh apt-get|apt-cache ARGUMENT...
# Runs apt against Debian 13 (trixie), which has OpenJDK 25 and jtreg 8, on the mirrors that this machine uses.
# Its lists and state are in the cache: the system's apt is left alone, and root is not needed.
set -euo pipefail
source "$(dirname "$0")/common.sh"

APT_DIR=$CACHE_DIR/apt
KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

# mirror LABEL SUITE_SUFFIX: labels are known only after `apt-get update`, so fall back on the suite's name.
mirror() {
  # shellcheck disable=SC2016 # These are apt's placeholders.
  {
    apt-get indextargets --format '$(LABEL) $(REPO_URI)' | awk -v label="$1" '$1 == label { print $NF }'
    apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' | awk "\$1 ~ /-$2\$/ { print \$NF }"
  } | sed -n 1p
}

print_sources() {
  local main security
  main=$(mirror Debian updates)
  security=$(mirror Debian-Security security)
  [[ -n $main ]] || die "apt knows no Debian mirror. Run 'apt-get update' as root, or see docs/building.md."
  [[ -z $security ]] || echo "deb-src [signed-by=$KEYRING] $security trixie-security main"
  echo "deb-src [signed-by=$KEYRING] $main trixie main"
  echo "deb [signed-by=$KEYRING] $main trixie main"
}

if ! command -v apt-get >/dev/null || [[ ! -f $KEYRING ]]; then
  die "automatic downloads need Debian. Elsewhere, pass JDK_SRC= (a jdk25u tree) and, for the tests," \
    "GTEST_SRC= (GoogleTest 1.14) and JT_HOME= (jtreg 8.2.1 or later)."
fi

mkdir -p "$APT_DIR/lists/partial" "$APT_DIR/cache/archives/partial"
print_sources >"$APT_DIR/sources.list"
cat >"$APT_DIR/apt.conf" <<END
Dir::Etc::sourcelist "$APT_DIR/sources.list";
Dir::Etc::sourceparts "-";
Dir::State::lists "$APT_DIR/lists";
Dir::Cache "$APT_DIR/cache";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Acquire::Retries "3";
#clear Acquire::IndexTargets::deb::DEP-11;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
exec "$1" --config-file "$APT_DIR/apt.conf" -q "${@:2}"
