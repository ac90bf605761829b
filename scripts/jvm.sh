# shellcheck shell=bash
# Chooses the JVM's flags for this machine and this process's share of it. With $root set to
# the folder above this one, source tools.sh, share.sh and this file; then "find_jdk java" sets $jdk,
# and "choose_flags [--memory SIZE]" sets $flags.

# The share of memory that goes to the heap. The rest is for the JVM, MPI and the system.
heap_percent=80
least_reserve_mib=400

# Flags that shape the heap. The start-up cache is made with the same ones.
heap_layout=(
  -XX:+UseSerialGC
  -XX:ObjectAlignmentInBytes=64 # Packed panels start on a cache line.
  -XX:-UseCompressedOops        # The JVM drops them from 256 GB on, and with them a cache that has them.
)

their_flags="${TILECHOL_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}"

flags=(
  "${heap_layout[@]}"
  "@${root:?}/scripts/compiler.options"
  -XX:-UsePerfData
  -Xlog:disable -XX:+DisplayVMOutputToStderr # Standard output is for results alone.
)

# add_heap MIB. Tiles outlive the run and little else is allocated. The serial collector alone can
# put them straight into the old generation, where they are never copied and resident memory stays
# near the factor's size. Untouched parts of the first heap cost nothing.
add_heap() {
  local young=$(($1 / 8 < 48 ? $1 / 8 : 48)) first=1280
  if ((first > $1)); then first=$1; fi
  flags+=("-Xmx$1m" "-Xms${first}m" "-Xmn${young}m" -XX:MinHeapFreeRatio=15)
  # Later JDKs have dropped the threshold, and copy a tile once or twice while it is young.
  if ((${java_version:-25} == 25)); then
    # An array that fits in a thread's buffer is young whatever its size, so the buffers stay small.
    flags+=(-XX:PretenureSizeThreshold=32k -XX:TLABSize=48k -XX:-ResizeTLAB)
  fi
}

add_hardware_flags() {
  local huge_pages=/sys/kernel/mm/transparent_hugepage/enabled
  # HotSpot holds early Skylake to AVX2 unless told otherwise.
  if grep -qsw -m1 avx512vl /proc/cpuinfo; then
    flags+=(-XX:UseAVX=3)
  fi
  if [[ -r $huge_pages && $(<"$huge_pages") != *"[never]"* ]]; then
    flags+=(-XX:+UseTransparentHugePages)
  fi
}

# The heap for this process's share of the memory. A small share still gives half to the heap.
add_default_heap() {
  local share=$((${memory_mib:?} / ${local_ranks:?})) reserve
  reserve=$((share * (100 - heap_percent) / 100))
  if ((reserve < least_reserve_mib)); then reserve=$least_reserve_mib; fi
  if ((reserve > share / 2)); then reserve=$((share / 2)); fi
  add_heap $((share - reserve))
}

# add_given_heap SIZE: the value of --memory.
add_given_heap() {
  local pattern='^([0-9]{1,9})(\.([0-9]+))?([mMgGtT])(i?[bB])?$' fraction mib
  [[ $1 =~ $pattern ]] || fail 2 "--memory must be a size such as 512m or 8g, not \"$1\"."
  fraction=${BASH_REMATCH[3]}000
  mib=$((10#${BASH_REMATCH[1]}${fraction:0:3}))
  case ${BASH_REMATCH[4]} in
    [gG]) mib=$((mib * 1024)) ;;
    [tT]) mib=$((mib * 1024 * 1024)) ;;
  esac
  mib=$((mib / 1000))
  ((mib >= 32 && mib <= 32 * 1024 * 1024)) || fail 2 "--memory must lie between 32m and 32t, not $1."
  add_heap "$mib"
  flags+=(-Dtilechol.memory=given)
}

# choose_flags ARGUMENT...: completes $flags for the command's arguments.
choose_flags() {
  local argument previous='' memory='' given='' extra
  for argument; do
    if [[ $previous == --memory ]]; then memory=$argument given=yes; fi
    if [[ $argument == --memory=* ]]; then memory=${argument#*=} given=yes; fi
    previous=$argument
  done
  add_hardware_flags
  read_launch
  measure_memory
  if [[ -n $given ]]; then
    add_given_heap "$memory"
  elif [[ ${TILECHOL_JAVA_OPTS:-} != *-Xmx* ]]; then
    add_default_heap
  fi
  # The JVM refuses to start with two collectors.
  if [[ $their_flags =~ \+Use(G1|Parallel|Shenandoah|Z)GC ]]; then flags+=(-XX:-UseSerialGC); fi
  if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then flags+=(-Dtilechol.terminal=true); fi
  read -r -a extra <<<"${TILECHOL_JAVA_OPTS:-}"
  flags+=(${extra[@]+"${extra[@]}"})
}
