package dev.tilechol.dag.remote;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value on its way from this rank to its children in a multicast. {@link ValueSender} moves it.
 */
public final class OutgoingValue<T> {
  /** What one child has had. */
  static final class Copy<T> {
    final OutgoingValue<T> outgoing;
    final MulticastRoute.Branch branch;
    final long sequence;

    /** The copy's place in the queue, once the child has asked for it. */
    @Nullable QueuePosition position;

    long getArrivedNanos;
    int segmentsTaken;

    private Copy(OutgoingValue<T> outgoing, MulticastRoute.Branch branch) {
      this.outgoing = outgoing;
      this.branch = branch;
      sequence = outgoing.handle + 1 + outgoing.copies.size();
    }

    /** Whether the segment that is next for this child has been taken for all the others. */
    boolean isLastToGetNext() {
      return outgoing.copies.stream().filter(copy -> copy.segmentsTaken <= segmentsTaken).count()
          == 1;
    }
  }

  final long handle;
  final List<Copy<T>> copies = new ArrayList<>();
  final Runnable released;
  final long openedNanos;

  /** In the order in which they came, which need not be that of the value. */
  final List<Segment> segments = new ArrayList<>();

  ValueHeader<T> header;
  boolean announcedEarly;
  int pieces;

  /** The segments that have been sent, to all children together. */
  long segmentsSent;

  OutgoingValue(
      long handle,
      ValueHeader<T> header,
      List<MulticastRoute.Branch> branches,
      Runnable released,
      long nowNanos) {
    openedNanos = nowNanos;
    this.handle = handle;
    this.header = header;
    this.released = released;
    for (MulticastRoute.Branch branch : branches) {
      copies.add(new Copy<>(this, branch));
    }
  }

  /** Whether the value is finished, and each child has been sent all of it. */
  boolean isOver() {
    ValueHeader.Finish finish = header.finish();
    return finish != null
        && finish.pieces() == pieces
        && segmentsSent == (long) segments.size() * copies.size();
  }
}
