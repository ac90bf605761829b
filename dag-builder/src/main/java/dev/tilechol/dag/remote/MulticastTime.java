package dev.tilechol.dag.remote;

/**
 * How one multicast went.
 *
 * @param witness the rank that timed it
 * @param serial grows with each timing of that rank
 * @param kind the multicast's class, by size and fan-out
 * @param end the witness's place in the tree
 * @param surprise the logarithm of its time over the predicted time
 */
public record MulticastTime(
    int witness, int serial, int kind, MulticastTree tree, Route.End end, float surprise) {}
