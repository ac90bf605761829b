package dev.tilechol.dag.learning;

import dev.tilechol.dag.remote.Attachment;
import dev.tilechol.dag.remote.MulticastRoute;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Marks a route whose multicast will be timed.
 *
 * @param kind its class, by size and fan-out
 * @param predictedNanos how long the cost model expects it to take
 * @param end the rank that is to time it
 */
record TimedMulticast(int kind, long predictedNanos, End end) {
  /** The two ranks of a tree of which one is the last to have the value. They may be the same. */
  enum End {
    /** The rank that is the most hops away. */
    DEEPEST,
    /** The rank that the root serves last. */
    LAST,
    /** At the root, where the ways to those two have yet to part. */
    BOTH;

    static final List<End> ALL = List.of(values());
  }

  TimedMulticast towards(End other) {
    return new TimedMulticast(kind, predictedNanos, other);
  }

  MulticastRoute attachedTo(MulticastRoute route) {
    var bytes =
        Attachment.of(
            Integer.BYTES + Long.BYTES + 1,
            out -> out.putInt(kind).putLong(predictedNanos).put((byte) End.ALL.indexOf(end)));
    return new MulticastRoute(route.tree(), route.onward(), bytes);
  }

  static @Nullable TimedMulticast of(MulticastRoute route) {
    ByteBuffer in = route.attachment().content();
    return in.hasRemaining()
        ? new TimedMulticast(in.getInt(), in.getLong(), End.ALL.get(in.get()))
        : null;
  }
}
