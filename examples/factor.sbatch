#!/bin/bash
#SBATCH --job-name=tilechol
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=00:10:00

# One rank on each node, with all of the node's cores. From the project's root:
#
#   sbatch examples/factor.sbatch --grid 262144
#
# Load your cluster's MPI module here. For MPICH and its relatives, change pmix to pmi2.
srun --mpi=pmix --cpus-per-task="$SLURM_CPUS_ON_NODE" \
  ./tilechol factor "$@" --report "factor-$SLURM_JOB_ID.html" --json >"factor-$SLURM_JOB_ID.json"
