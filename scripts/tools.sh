# shellcheck shell=bash
# Finds the JDK, and installs missing tools into the user's cache. Sourced by tilechol and build.

least_java=25
cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/tilechol

# fail STATUS MESSAGE
fail() {
  printf 'error: %s\n' "$2" >&2
  exit "$1"
}

# lock FILE: waits for an exclusive lock, held until the calling shell or subshell ends.
lock() {
  exec 9>>"$1"
  if command -v flock >/dev/null; then flock 9; else perl -e 'flock STDOUT, 2' >&9; fi
}

# install_tool NAME SPEC...: installs conda-forge packages into $cache/NAME, once.
install_tool() (
  installer=$(command -v micromamba || command -v mamba || command -v conda) || exit 1
  mkdir -p "$cache" && lock "$cache/$1.lock" || exit 1
  [[ -e $cache/$1.installed && -d $cache/$1 ]] && exit 0
  echo "Installing ${*:2} from conda-forge into $cache/$1" >&2
  rm -rf "${cache:?}/$1"
  "$installer" create --yes --quiet --override-channels --channel conda-forge \
    --prefix "$cache/$1" "${@:2}" </dev/null >&2 && touch "$cache/$1.installed"
)

# is_recent_jdk HOME PROGRAM: sets $java_version from the release file, without starting Java.
is_recent_jdk() {
  local pattern='JAVA_VERSION="([0-9]+)'
  [[ -x $1/bin/$2 && -r $1/release && $(<"$1/release") =~ $pattern ]] &&
    java_version=${BASH_REMATCH[1]} && ((java_version >= least_java))
}

# search_jdk PROGRAM: sets $jdk to the first recent JDK that has bin/PROGRAM.
search_jdk() {
  local on_path
  on_path=$(readlink -f "$(command -v "$1")" 2>/dev/null) || true
  for jdk in "${JAVA_HOME:-}" "${on_path%/bin/*}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* \
    /opt/java/* /opt/*jdk* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    is_recent_jdk "$jdk" "$1" && return 0
  done
  return 1
}

# find_jdk PROGRAM: sets $jdk and $java_version, installing a JDK if need be. PROGRAM is java to run,
# or javac to build.
find_jdk() {
  search_jdk "$1" && return 0
  jdk=$cache/jdk/lib/jvm
  [[ -e $cache/jdk.installed ]] && is_recent_jdk "$jdk" "$1" && return 0
  install_tool jdk "openjdk=$least_java" && is_recent_jdk "$jdk" "$1" && return 0
  fail 1 "tilechol needs JDK $least_java or newer, and none was found. Install one (your system's \
openjdk-$least_java package, or Temurin from adoptium.net), and set JAVA_HOME to its folder."
}

# Sets $built to the folder for the jar of the sources in $root as they now stand. A build never
# changes an earlier folder, so it cannot disturb a running process.
locate_build() {
  local checksum
  checksum=$(cd "${root:?}" && find pom.xml {.,solver}/*/pom.xml {.,solver}/*/src/main \
    -path ./benchmarks/\* -prune -o -type f -exec cksum {} + | LC_ALL=C sort | cksum)
  # shellcheck disable=SC2034 # Read by the caller.
  built=$root/target/builds/${checksum// /-}
}
