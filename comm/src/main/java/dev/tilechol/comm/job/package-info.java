/** Starts a job: finds out how this process was launched, and connects its ranks. */
package dev.tilechol.comm.job;
