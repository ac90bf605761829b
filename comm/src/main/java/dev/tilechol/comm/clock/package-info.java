/** Puts the clocks of all ranks on rank 0's time, with a bound on the error. */
package dev.tilechol.comm.clock;
