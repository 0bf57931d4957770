#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: format.sh [--check] [FILE...]
# Formats the given C, C++ and Java files, by default all. With --check it names those that are not formatted.
set -euo pipefail
source "$(dirname "$0")/common.sh"

clang_mode=(-i)
java_mode=(--replace)
if [[ ${1:-} == --check ]]; then
  clang_mode=(--dry-run --Werror)
  java_mode=(--dry-run --set-exit-if-changed)
  shift
fi

files=("$@")
if (($# == 0)); then
  cd "$ROOT_DIR"
  mapfile -t files < <(make/list-files.sh '*.c' '*.h' '*.cpp' '*.hpp' '*.java')
fi

native=()
java=()
for file in "${files[@]}"; do
  [[ -f $file ]] || die "there is no file $file"
  case $file in
    *.c | *.h | *.cpp | *.hpp) native+=("$file") ;;
    *.java) java+=("$file") ;;
    *) die "$file is not C, C++ or Java" ;;
  esac
done

status=0
if ((${#native[@]} > 0)); then
  "$ROOT_DIR/make/install-packages.sh" clang-format
  clang-format "${clang_mode[@]}" "${native[@]}" || status=1
fi
if ((${#java[@]} > 0)); then
  "$ROOT_DIR/make/java-tool.sh" com.google.googlejavaformat:google-java-format:1.28.0 \
    --add-exports=jdk.compiler/com.sun.tools.javac.{api,code,file,main,parser,tree,util}=ALL-UNNAMED \
    com.google.googlejavaformat.java.Main --aosp "${java_mode[@]}" "${java[@]}" || status=1
fi
exit "$status"
