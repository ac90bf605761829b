package dev.tilechol.dag.learning;

import dev.tilechol.dag.remote.MulticastTree;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * How one multicast went.
 *
 * @param witness the rank that timed it
 * @param serial grows with each timing of that rank
 * @param kind the multicast's class, by size and fan-out
 * @param end the witness's place in the tree
 * @param surprise the logarithm of its time over the predicted time
 */
record MulticastTime(
    int witness, int serial, int kind, MulticastTree tree, TimedMulticast.End end, float surprise) {
  static final int BYTES = 3 * Integer.BYTES + 2 + Float.BYTES;

  private static final List<MulticastTree> TREES = List.of(MulticastTree.values());

  void write(ByteBuffer out) {
    out.putInt(witness).putInt(serial).putInt(kind);
    out.put((byte) TREES.indexOf(tree))
        .put((byte) TimedMulticast.End.ALL.indexOf(end))
        .putFloat(surprise);
  }

  static MulticastTime read(ByteBuffer in) {
    return new MulticastTime(
        in.getInt(),
        in.getInt(),
        in.getInt(),
        TREES.get(in.get()),
        TimedMulticast.End.ALL.get(in.get()),
        in.getFloat());
  }
}
