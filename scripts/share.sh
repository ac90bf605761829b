# shellcheck shell=bash
# What this host offers the job, and how many of its processes share that. Sourced by tilechol.

# Whether this command was typed at a shell from "srun --pty", which is no rank. Such a task has a
# terminal, and gives each command a process group of its own.
in_slurm_shell() {
  local task own
  [[ -n ${SLURM_PTY_PORT:-} && -r /proc/${SLURM_TASK_PID:-none}/stat ]] || return 1
  read -r task <"/proc/$SLURM_TASK_PID/stat"
  read -r own <"/proc/$$/stat"
  local task_group terminal own_group
  read -r _ _ task_group _ terminal _ <<<"${task##*) }"
  read -r _ _ own_group _ <<<"${own##*) }"
  [[ $terminal != 0 && $task_group != "$own_group" ]]
}

# "4(x2),3" is four tasks on each of two nodes and three on another. The fullest one counts.
count_slurm_tasks() {
  local groups=${SLURM_STEP_TASKS_PER_NODE:-} group count
  for group in ${groups//,/ }; do
    count=${group%%(*}
    if is_count "$count" && ((count > ${local_ranks:-0})); then local_ranks=$count; fi
  done
}

# Sets $process_rank, $job_size and $local_ranks from the variables that the class Launcher lists.
# The size is empty where only MPI knows it. SLURM_NTASKS will not do: it is also set in a batch
# script, which is one process.
read_launch() {
  local_ranks=${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-${MV2_COMM_WORLD_LOCAL_SIZE:-}}}
  process_rank=${OMPI_COMM_WORLD_RANK:-${PMI_ID:-}}
  job_size=${OMPI_COMM_WORLD_SIZE:-${MPIRUN_NPROCS:-}}
  # srun may set the remaining variables too, and at its shell they then mean nothing.
  if [[ -n $local_ranks || ${PMIX_NAMESPACE:-slurm.} != slurm.* ]] || ! in_slurm_shell; then
    local_ranks=${local_ranks:-${PALS_LOCAL_SIZE:-${PMI_LOCAL_SIZE:-}}}
    [[ -n $local_ranks ]] || count_slurm_tasks
    process_rank=${process_rank:-${PMI_RANK:-${PALS_RANKID:-${ALPS_APP_PE:-${PMIX_RANK:-}}}}}
    process_rank=${process_rank:-${SLURM_STEP_NUM_TASKS:+${SLURM_PROCID:-}}}
    job_size=${job_size:-${PMI_SIZE:-${SLURM_STEP_NUM_TASKS:-}}}
  fi
  process_rank=${TILECHOL_RANK:-$process_rank}
  job_size=${TILECHOL_SIZE:-$job_size}
  [[ -n $process_rank ]] || job_size=${job_size:-1}
  local_ranks=${TILECHOL_LOCAL_SIZE:-${local_ranks:-${TILECHOL_SIZE:-1}}}
  is_count "$local_ranks" || local_ranks=1
}

# Whether a launcher may have started this process as one of several, on this host or on others.
is_one_of_many() { [[ $local_ranks != 1 || $job_size != 1 ]]; }

may_span_hosts() { [[ $job_size != 1 && $job_size != "$local_ranks" ]]; }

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
