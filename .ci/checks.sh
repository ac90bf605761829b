# shellcheck shell=bash
# What the checks share. They run from the project's root.

root=$PWD
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
out=$scratch/out
err=$scratch/err

# run STATUS COMMAND...: keeps the command's output in $out and $err, and requires that status.
run() {
  local wanted=$1 status=0
  shift
  "$@" >"$out" 2>"$err" || status=$?
  require "exit status $wanted, not $status, from: $*" test "$status" = "$wanted"
}

# require CLAIM COMMAND...
require() {
  local claim=$1
  shift
  "$@" && return
  echo "FAILED: expected $claim" >&2
  tail -n 40 "$out" "$err" >&2
  exit 1
}

# holds EXPRESSION: a Python expression in the JSON object r, which must be all that $out holds.
holds() {
  require "$1" python3 -c "import json, math, sys; r = json.load(sys.stdin); sys.exit(not ($1))" <"$out"
}

# solves_the_line COMMAND...: the exponential kernel on a line has a determinant in closed form.
solves_the_line() {
  run 0 "$@" factor --grid 2000 --dimensions 1 --range 0.05 --nugget 0 --quiet --json
  holds "abs(r['logdet'] - 1999 * math.log(1 - math.exp(-2 / 100))) < 1e-4"
  holds "r['run']['simd'] > 0"
  require "nothing on standard error" test ! -s "$err"
}

# uses_the_cache COMMAND...
uses_the_cache() {
  run 0 env TILECHOL_JAVA_OPTS=-Xlog:aot:stderr "$@" --version
  require "linked classes from the cache" grep -q 'Using AOT-linked classes: true' "$err"
}

# copy_checkout FOLDER: the files as a fresh clone would have them, with any uncommitted changes.
copy_checkout() {
  mkdir -p "$1"
  tar -C "$root" --exclude .git --exclude target --exclude node_modules -c . | tar -C "$1" -x
}
