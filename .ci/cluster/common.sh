# shellcheck shell=bash
# shellcheck disable=SC2034 # The parts read these variables.
# What the parts of .ci/clusters share. They run from the project's root.
source .ci/checks.sh

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl_tcp_if_include=lo

tilechol=$RELEASE/tilechol
open_mpi=(mpirun.openmpi --oversubscribe --bind-to none)
export MPIEXEC_TIMEOUT=300
problem=(factor --grid 4096 --tile-size 256 --quiet --json)
nested=(factor --grid 8192 --factorization nested --quiet --json)
contract=("$JAVA_HOME/bin/java" -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1
  --enable-native-access=ALL-UNNAMED -cp "$RELEASE/lib/tilechol.jar:$RELEASE/contract"
  dev.tilechol.comm.job.Contract)
cat >"$scratch/logging" <<'END'
handlers = java.util.logging.ConsoleHandler
java.util.logging.ConsoleHandler.level = FINE
dev.tilechol.level = FINE
END
log_traffic=-Djava.util.logging.config.file=$scratch/logging

# says PATTERN: standard error matches, on exactly one line.
says() {
  require "one line with /$1/" test "$(grep -cE -- "$1" "$err")" = 1
}

# keeps_the_contract RANKS LAUNCHER...
keeps_the_contract() {
  run 0 "${@:2}" "${contract[@]}" mpi
  require "every rank to keep the contract" test "$(grep -c 'kept the contract with and without a window' "$out")" = "$1"
}

# is_loopbacks_answer RANKS TRANSPORT: $out holds the bits that so many ranks in one process give.
is_loopbacks_answer() {
  local expected
  expected=$scratch/loopback.$1.$(cksum <<<"${problem[*]}" | cut -d " " -f 1)
  [[ -e $expected ]] || "$tilechol" "${problem[@]}" --ranks "$1" >"$expected"
  holds "r['run']['ranks'] == $1 and r['run']['transport'] == '$2' and r['run']['bytes_sent'] > 0"
  holds "all(r[key] == json.load(open('$expected'))[key] for key in ('logdet', 'accuracy', 'tiles'))"
}

# factors RANKS LAUNCHER...
factors() {
  run 0 "${@:2}" "$tilechol" "${problem[@]}"
  is_loopbacks_answer "$1" mpi
}

# is_nested_answer RANKS TRANSPORT: the same for the nested problem, which has several levels.
is_nested_answer() {
  local problem=("${nested[@]}")
  is_loopbacks_answer "$@"
  holds "r['factorization'] == 'nested' and r['tiles']['levels'] >= 4"
}

# factors_nested RANKS LAUNCHER...
factors_nested() {
  run 0 "${@:2}" "$tilechol" "${nested[@]}"
  is_nested_answer "$1" mpi
}

# sends_large_messages PATTERN LAUNCHER...: two ranks give the bits of loopback, and rank 0's counts match.
sends_large_messages() {
  TILECHOL_JAVA_OPTS=$log_traffic factors 2 "${@:2}"
  says "rank 0 sent .*$1"
}

# with_shm SIZE COMMAND...: the command alone sees a /dev/shm of that size.
with_shm() {
  # shellcheck disable=SC2016 # The inner shell expands them.
  unshare --mount bash -c 'mount -t tmpfs -o "size=$1" tmpfs /dev/shm && "${@:2}"' - "$@"
}

# shares_a_window LAUNCHER...: for two ranks.
shares_a_window() {
  sends_large_messages 'direct=0, shared=[1-9]' "$@"
  local usual=("${problem[@]}")
  local problem=("${usual[@]}" --disable shared-window)
  sends_large_messages 'direct=[1-9].*shared=0' "$@"
  problem=("${usual[@]}")
  sends_large_messages 'direct=[1-9].*shared=0' with_shm 7m "$@"
}

# Prints the process of rank 1 once it has joined its job, which starts its progress thread.
joined_rank_1() {
  local thread
  for _ in $(seq 600); do
    for thread in $(grep -slx tilechol-net-1 /proc/[0-9]*/task/*/comm || true); do
      cut -d/ -f3 <<<"$thread"
      return
    done
    sleep 1
  done
  return 1
}

# loses_rank_1 SIGNAL LAUNCHER...: signals rank 1 in a long run. Sets $status, and $waited in seconds.
loses_rank_1() {
  local job victim
  "${@:2}" "$tilechol" "${problem[@]}" --perturb slow-rank=1:10000 >"$out" 2>"$err" &
  job=$!
  victim=$(joined_rank_1)
  sleep 3
  kill "-$1" "$victim"
  SECONDS=0 status=0
  wait "$job" || status=$?
  waited=$SECONDS
}
