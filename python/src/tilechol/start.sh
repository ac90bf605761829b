#!/usr/bin/env bash
# Prints the JDK's folder and the JVM's flags as the launcher chooses them, each followed by a NUL.
# After a failure it prints the message instead. It takes "--memory SIZE".
# shellcheck source-path=SCRIPTDIR/../../..
set -euo pipefail

root=${BASH_SOURCE[0]%/*}/runtime
source "$root/scripts/tools.sh"
source "$root/scripts/share.sh"
source "$root/scripts/jvm.sh"

fail() {
  printf %s "$2"
  exit "$1"
}

find_jdk java
choose_flags "$@"
printf '%s\0' "$jdk" "${flags[@]}"
