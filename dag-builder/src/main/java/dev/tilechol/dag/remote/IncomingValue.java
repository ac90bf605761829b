package dev.tilechol.dag.remote;

import dev.tilechol.instrumentation.recording.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A value that has been announced to this rank, and the segments of it that have come. */
public final class IncomingValue<T> {
  final int source;
  final QueuePosition position;

  /** The announcement of the finished value, or until that comes the early one. */
  Message.Activate<T> announcement;

  long announcedNanos;
  boolean asked;
  long askedNanos;

  /** What it counts for in the budget, and how many still need it: this rank, and its children. */
  long heldBytes;

  int holders = 1;

  /** The way on to this rank's children, from the first segment on. */
  @Nullable OutgoingValue<T> onward;

  private final List<T> consumers;
  private final NavigableMap<Integer, Segment> segments = new TreeMap<>();
  private List<Piece> fetched = List.of();
  private int pieces;
  private long getArrivedNanos;
  private long firstSentNanos = Long.MAX_VALUE;

  IncomingValue(
      int source, Message.Activate<T> announcement, List<T> consumers, QueuePosition position) {
    this.source = source;
    this.announcement = announcement;
    this.position = position;
    this.consumers = consumers;
  }

  /** The tasks of this rank that wait for it. */
  public List<T> consumers() {
    return consumers;
  }

  public ValueHeader<T> header() {
    return announcement.header();
  }

  boolean isFinished() {
    return header().finish() != null;
  }

  void add(Message.Put<T> put) {
    segments.put(put.segment().first(), put.segment());
    pieces += put.segment().pieces().size();
    getArrivedNanos = put.getArrivedNanos();
    firstSentNanos = Math.min(firstSentNanos, put.sentNanos());
  }

  /** Whether the value is finished, and all of it is here. */
  boolean isWhole() {
    ValueHeader.Finish finish = header().finish();
    return finish != null && (announcement.payload() != null || pieces == finish.pieces());
  }

  /** The start of the multicast, moved on by the time for which this rank chose not to ask. */
  long startNanos() {
    return announcement.startNanos() + (asked ? Math.max(0, askedNanos - announcedNanos) : 0);
  }

  /** The value, once it is whole. */
  Payload take() {
    Payload riding = announcement.payload();
    if (riding != null) {
      return riding;
    }
    List<Piece> all = new ArrayList<>(pieces);
    segments.values().forEach(segment -> all.addAll(segment.pieces()));
    segments.clear();
    fetched = all;
    return new Payload(all);
  }

  /** Lets go of the value, once neither this rank nor its children have any use for it. */
  void recycle() {
    fetched.forEach(Piece::recycle);
    fetched = List.of();
  }

  /** The times of the hop, once the value is whole. */
  Transfer transfer() {
    long sentNanos = announcement.sentNanos();
    return announcement.payload() != null
        ? Transfer.inline(source, heldBytes, sentNanos)
        : new Transfer(
            source,
            heldBytes,
            sentNanos,
            announcedNanos,
            askedNanos,
            getArrivedNanos,
            firstSentNanos);
  }
}
