#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: install-packages.sh PACKAGE...
# Installs those of the Debian packages that are missing, or says how to.
set -euo pipefail
source "$(dirname "$0")/common.sh"

if ! command -v dpkg-query >/dev/null; then
  step "This is not Debian, so nothing is installed. The equivalents of these packages are needed: $*"
  exit 0
fi

missing=()
for package in "$@"; do
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
    missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

remedy="As root, run: apt-get update && apt-get install ${missing[*]}"
as_root=()
if ((EUID != 0)); then
  # sudo may ask for a password only where somebody can answer.
  as_root=(sudo)
  [[ -t 0 ]] || as_root+=(--non-interactive)
  "${as_root[@]}" true 2>/dev/null || die "missing packages: ${missing[*]}. $remedy"
fi

step "Installing ${missing[*]}"
apt_get=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
"${apt_get[@]}" update >&2 || step "Some package lists are out of date; trying with what there is"
"${apt_get[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 ||
  die "could not install ${missing[*]}. $remedy"
