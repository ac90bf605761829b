package dev.tilechol.comm.job;

/**
 * The programs that start ranks, with the variables that they set. The innermost comes first: an
 * mpirun inside a Slurm job sets the variables of both. scripts/share.sh reads the same ones.
 */
public enum Launcher {
  BY_HAND("TILECHOL_RANK", "TILECHOL_SIZE", "", ""),
  OPEN_MPI("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "", "Give mpirun --bind-to none"),
  /** MVAPICH's mpirun_rsh, or MPICH's mpirun with -pmi-port, which gives no size. */
  PMI_PORT("PMI_ID", "MPIRUN_NPROCS", "MPI_LOCALNRANKS", "Give mpirun -bind-to none"),
  /** The mpiexec of Cray systems, which gives a size to Cray's PMI, but not to PMIx. */
  PALS("PALS_RANKID", "PMI_SIZE", "PALS_LOCAL_SIZE", "Give mpiexec --cpu-bind none"),
  /** The aprun of older Cray systems. */
  ALPS("ALPS_APP_PE", "", "", "Give aprun -cc none"),
  /** The mpirun of MPICH and its relatives. */
  PMI(
      "PMI_RANK",
      "PMI_SIZE",
      "MPI_LOCALNRANKS",
      "Give mpirun -bind-to none, or set I_MPI_PIN=off for Intel MPI,"),
  PMIX("PMIX_RANK", "", "", "Turn its binding off, as with --bind-to none,"),
  /** Not SLURM_NTASKS, which is also set in a batch script that is one process. */
  SRUN("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "", "Give srun --cpus-per-task"),
  NONE("", "", "", "");

  final String rankVariable;
  final String sizeVariable;

  /** The ranks on this host: a lower bound where the size is not given. */
  final String localSizeVariable;

  /** How to let ranks use all cores; empty where only the user can have bound them. */
  final String unbinding;

  Launcher(String rankVariable, String sizeVariable, String localSizeVariable, String unbinding) {
    this.rankVariable = rankVariable;
    this.sizeVariable = sizeVariable;
    this.localSizeVariable = localSizeVariable;
    this.unbinding = unbinding;
  }
}
