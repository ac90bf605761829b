/** Blocking, ordered messages between pairs of ranks, of which the collectives are made. */
package dev.tilechol.comm.mailbox;
