# shellcheck shell=bash
# What this host offers the job, and how many of its processes share that. Sourced by tilechol.

# Sets $local_ranks. SLURM_NTASKS will not do: it is also set in a batch script, which is one process.
count_local_ranks() {
  local group count
  local_ranks=${TILECHOL_LOCAL_SIZE:-${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-}}}
  if [[ -z $local_ranks && -n ${SLURM_STEP_TASKS_PER_NODE:-} ]]; then
    # "4(x2),3" is four tasks on each of two nodes and three on another. The fullest one counts.
    for group in ${SLURM_STEP_TASKS_PER_NODE//,/ }; do
      count=${group%%(*}
      if is_count "$count" && ((count > ${local_ranks:-0})); then local_ranks=$count; fi
    done
  fi
  local_ranks=${local_ranks:-${TILECHOL_SIZE:-1}}
  is_count "$local_ranks" || local_ranks=1
}

# Whether a launcher started this process as one of several, on this host or on others.
is_one_of_many() {
  local size=${TILECHOL_SIZE:-${OMPI_COMM_WORLD_SIZE:-${PMI_SIZE:-${SLURM_STEP_NUM_TASKS:-1}}}}
  [[ $local_ranks != 1 || $size != 1 ]]
}

is_count() { [[ $1 =~ ^[1-9][0-9]{0,17}$ ]]; }

# limit_memory AMOUNT UNITS_PER_MIB: lowers $memory_mib, unless AMOUNT stands for no limit.
limit_memory() {
  if is_count "$1" && (($1 / $2 < memory_mib)); then memory_mib=$(($1 / $2)); fi
}

# limit_by_cgroup MOUNT GROUP FILE: a limit may be set on the group or on any group above it.
limit_by_cgroup() {
  local group=${2%/}/
  while [[ $group == */* ]]; do
    group=${group%/*}
    if [[ -r $1$group/$3 ]]; then limit_memory "$(<"$1$group/$3")" 1048576; fi
  done
}

# Sets $memory_mib to the least of the machine's memory and the limits of cgroups and Slurm.
measure_memory() {
  local kib controllers group
  if [[ -r /proc/meminfo ]]; then
    read -r _ kib _ </proc/meminfo
    memory_mib=$((kib / 1024))
  else
    memory_mib=$(($(sysctl -n hw.memsize) / 1048576))
  fi
  if [[ -r /proc/self/cgroup ]]; then
    while IFS=: read -r _ controllers group; do
      case ,$controllers, in
        ,,) limit_by_cgroup /sys/fs/cgroup "$group" memory.max ;;
        *,memory,*) limit_by_cgroup /sys/fs/cgroup/memory "$group" memory.limit_in_bytes ;;
      esac
    done </proc/self/cgroup
  fi
  limit_memory "${SLURM_MEM_PER_NODE:-}" 1
  if is_count "${SLURM_MEM_PER_CPU:-}" && is_count "${SLURM_CPUS_ON_NODE:-}"; then
    limit_memory $((SLURM_MEM_PER_CPU * SLURM_CPUS_ON_NODE)) 1
  fi
}
