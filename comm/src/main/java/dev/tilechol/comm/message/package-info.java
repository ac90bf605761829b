/** Active messages over any transport: protocols, back-pressure, liveness and shutdown. */
package dev.tilechol.comm.message;
