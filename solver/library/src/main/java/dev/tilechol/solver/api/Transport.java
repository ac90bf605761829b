package dev.tilechol.solver.api;

/** What carries messages between ranks. */
public enum Transport {
  /** MPI when mpirun or srun started several processes, else loopback. */
  AUTO,
  /** All ranks are inside this process. */
  LOOPBACK,
  /** The cluster's MPI library. */
  MPI,
  /** RDMA through libibverbs. */
  VERBS
}
