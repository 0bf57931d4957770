#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: run.sh [quick|patch|tarball|full]
# quick, the default, checks that the patch applies. patch builds a JDK from it. tarball tries what `make dist` made.
set -euo pipefail
here=$(dirname "$0")
source "$here/../../make/common.sh"

case ${1:-quick} in
  quick) exec "$here/patch-applies.sh" ;;
  patch) exec "$here/patch-builds.sh" ;;
  tarball) exec "$here/tarball.sh" ;;
  full)
    status=0
    for part in patch-applies tarball patch-builds; do
      "$here/$part.sh" || status=1
    done
    exit "$status"
    ;;
  *) die "unknown part '$1'; the parts are quick, patch, tarball and full" ;;
esac
