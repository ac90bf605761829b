# shellcheck shell=bash
# The JVM's start-up cache: linked classes and method profiles, from a rehearsal of small runs.
# It suits one JDK and one jar, and any run can do without. Sourced by tilechol and build, after jvm.sh.

# locate_cache JDK FOLDER: sets $place to the cache's folder for the jar in FOLDER.
locate_cache() {
  local key
  place=$2
  [[ -w $place ]] || place=${cache:?}
  key=$({ echo "${heap_layout[*]:?}" && LC_ALL=C TZ=UTC ls -lLn "$2/tilechol.jar" "$1/lib/modules"; } | cksum)
  place=$place/start/${key// /-}
}

# make_cache JDK FOLDER: fills $place, unless another process has tried that or is at it.
make_cache() (
  { mkdir -p "${place%/*}" && mkdir "$place"; } 2>/dev/null || exit 0
  trap 'rm -rf "$place"; exit 1' HUP INT TERM
  if [[ -t 2 ]]; then echo "Preparing tilechol for this JDK, once..." >&2; fi
  # The empty environment hides any MPI launcher, and MPI itself. The cache gets no machine code,
  # since other hosts may have other processors.
  java=(env -i TILECHOL_MPI_LIBRARY=none "$1/bin/java" "${heap_layout[@]}" -Xmx512m
    "@${root:?}/scripts/compiler.options" -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching
    "-XX:AOTConfiguration=$place/rehearsal" -cp "$2/tilechol.jar")
  # Code that only starts a run must not look hot, or every run would compile it.
  cold=('-XX:CompileCommand=exclude,picocli.*::*' '-XX:CompileCommand=exclude,jdk.internal.classfile.*::*')
  {
    if "${java[@]}" "${cold[@]}" -XX:AOTMode=record dev.tilechol.cli.Rehearsal &&
      "${java[@]}" -XX:AOTMode=create "-XX:AOTCache=$place/partial"; then
      mv "$place/partial" "$place/tilechol.aot" || true
    fi
    rm -f "$place/rehearsal" "$place/partial"
  } </dev/null >"$place/log" 2>&1
)

# add_cache JDK FOLDER: adds the cache to $flags. A process that is alone makes a missing one.
add_cache() {
  # The JVM refuses to start with a second archive.
  [[ ${their_flags?} =~ -Xshare|-XX:(AOT|Shared|DumpLoaded|ArchiveClasses) ]] && return 0
  locate_cache "$@"
  # One rank of many would keep the others waiting.
  if [[ ! -d $place ]] && ! is_one_of_many; then make_cache "$@"; fi
  if [[ -r $place/tilechol.aot ]]; then flags+=("-XX:AOTCache=$place/tilechol.aot"); fi
}
