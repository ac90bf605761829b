/** Blocking collectives, built from ordered messages between pairs of ranks. */
package dev.tilechol.comm.collective;
