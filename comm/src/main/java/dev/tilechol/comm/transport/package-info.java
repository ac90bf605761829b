/** What the message layer needs of a network, and the parts that native transports share. */
package dev.tilechol.comm.transport;
