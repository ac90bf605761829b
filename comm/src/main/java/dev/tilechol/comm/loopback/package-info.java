/** The transport between ranks in one process, which can emulate a slow or unruly network. */
package dev.tilechol.comm.loopback;
