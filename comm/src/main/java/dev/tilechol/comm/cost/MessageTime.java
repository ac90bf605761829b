package dev.tilechol.comm.cost;

/**
 * A measured one-way time.
 *
 * @param senders how many on one host sent a message of this size at once
 * @param direct whether the message was too large for a packet
 */
public record MessageTime(int bytes, int senders, boolean direct, double seconds) {}
