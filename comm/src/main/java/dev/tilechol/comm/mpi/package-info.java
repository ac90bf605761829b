/** The transport over the cluster's own MPI library, whose ABI is detected at run time. */
package dev.tilechol.comm.mpi;
