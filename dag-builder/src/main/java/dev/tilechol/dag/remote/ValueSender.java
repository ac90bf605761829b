package dev.tilechol.dag.remote;

import static java.util.Objects.requireNonNull;

import dev.tilechol.instrumentation.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The values that a rank offers to others, and its messages that the network has yet to take. A
 * segment is turned into bytes only as the network takes it, so waiting here costs no copy.
 */
public final class ValueSender<T> implements Publisher<T> {
  /** With its header, a value up to this size fits one packet, and rides in its ACTIVATE. */
  private static final long MAX_RIDING_BYTES = 7 << 10;

  private static final int SPARE_BYTES_IN_ACTIVATE = 144;

  /** No more, so that a GET needs no packet. */
  private static final int SPARE_BYTES_IN_GET = 44;

  /** The two queues. They are apart so that no announcement waits for room for a large value. */
  public enum MessageKind {
    CONTROL,
    DATA
  }

  /**
   * A message that waits to be sent, about a value of the given producer.
   *
   * @param lastCopy false if a message with the same segment is yet to be taken for another rank
   */
  public record QueuedMessage<T>(
      MessageKind kind,
      QueuePosition position,
      int destination,
      T producer,
      Message<T> message,
      boolean lastCopy) {}

  final TreeChooser trees;
  private final Clock clock;
  private final Map<Long, OutgoingValue<T>> outgoingByHandle = new HashMap<>();
  private final NavigableMap<QueuePosition, QueuedMessage<T>> control = new TreeMap<>();

  /** The copies that have been asked for, and of which a segment is here and not yet sent. */
  private final NavigableMap<QueuePosition, OutgoingValue.Copy<T>> data = new TreeMap<>();

  private final long[] queuedTo;
  private long sequence;

  /** The least time so far from an ACTIVATE to its GET. */
  private long roundTripNanos = Long.MAX_VALUE;

  public ValueSender(int ranks, TreeChooser trees, Clock clock) {
    this.trees = trees;
    this.clock = clock;
    queuedTo = new long[ranks];
  }

  /** Whether a value of this size travels in its ACTIVATE. */
  public static boolean rides(long bytes) {
    return bytes <= MAX_RIDING_BYTES;
  }

  @Override
  public void publish(
      ValueHeader<T> header, Payload payload, List<Integer> ranks, LinkEstimate link) {
    if (rides(payload.bytes())) {
      carry(
          header,
          payload,
          trees.route(ranks, header.bytes(), payload.pieces(), link),
          clock.nanos());
    } else {
      start(header, payload.pieces(), ranks, link);
    }
  }

  /** Announces a value of this rank, and offers the given pieces of it. */
  public OutgoingValue<T> start(
      ValueHeader<T> header, List<Piece> pieces, List<Integer> ranks, LinkEstimate link) {
    MulticastRoute route = trees.route(ranks, header.bytes(), pieces, link);
    OutgoingValue<T> outgoing = open(header, route, clock.nanos(), () -> {});
    extend(outgoing, pieces, link);
    return outgoing;
  }

  /** Sends a small value to this rank's children, in its announcements. */
  void carry(ValueHeader<T> header, Payload payload, MulticastRoute route, long startNanos) {
    for (MulticastRoute.Branch branch : trees.branches(route, header.bytes())) {
      activate(header, sequence, false, startNanos, branch, payload);
    }
  }

  /**
   * Announces a value to this rank's children. Its segments are to be added.
   *
   * @param released runs when the last child has been sent all of it
   */
  OutgoingValue<T> open(
      ValueHeader<T> header, MulticastRoute route, long startNanos, Runnable released) {
    // Each copy has the next number, so equally urgent children are served in the tree's order.
    var outgoing =
        new OutgoingValue<>(
            sequence++, header, trees.branches(route, header.bytes()), released, clock.nanos());
    sequence += outgoing.copies.size();
    outgoingByHandle.put(outgoing.handle, outgoing);
    announce(outgoing, header, startNanos);
    return outgoing;
  }

  /** Announces an outgoing value: at its start, and again if it was then unfinished. */
  public void announce(OutgoingValue<T> outgoing, ValueHeader<T> header, long startNanos) {
    outgoing.header = header;
    outgoing.announcedEarly |= header.finish() == null;
    for (OutgoingValue.Copy<T> copy : outgoing.copies) {
      activate(header, outgoing.handle, outgoing.announcedEarly, startNanos, copy.branch, null);
    }
    closeIfOver(outgoing);
  }

  private void activate(
      ValueHeader<T> header,
      long handle,
      boolean twice,
      long startNanos,
      MulticastRoute.Branch to,
      @Nullable Payload payload) {
    Attachment news = trees.newsFor(to.child(), SPARE_BYTES_IN_ACTIVATE);
    var activate =
        new Message.Activate<>(
            header, handle, twice, startNanos, clock.nanos(), to.route(), news, payload);
    queue(to.child(), header.producer(), header.priority(), activate);
  }

  /** Adds those of a value's leading pieces that are not yet on offer. */
  public void extend(OutgoingValue<T> outgoing, List<Piece> leading, LinkEstimate link) {
    for (Segment segment : Segment.pack(leading, outgoing.pieces, link.segmentBytes())) {
      add(outgoing, segment);
    }
  }

  void add(OutgoingValue<T> outgoing, Segment segment) {
    outgoing.segments.add(segment);
    outgoing.pieces += segment.pieces().size();
    for (OutgoingValue.Copy<T> copy : outgoing.copies) {
      if (copy.position != null) {
        queuedTo[copy.branch.child()]++;
        data.put(copy.position, copy);
      }
    }
  }

  void ask(int source, T producer, long handle, long priority) {
    var get = new Message.Get<T>(handle, priority, trees.newsFor(source, SPARE_BYTES_IN_GET));
    queue(source, producer, priority, get);
  }

  private void queue(int to, T producer, long priority, Message<T> message) {
    var position = new QueuePosition(priority, sequence++);
    queuedTo[to]++;
    control.put(
        position, new QueuedMessage<>(MessageKind.CONTROL, position, to, producer, message, true));
  }

  /** Queues the answer to a GET: the segments that are here, and later each that comes. */
  public void answer(int asker, Message.Get<T> get) {
    trees.hear(get.news());
    OutgoingValue<T> outgoing = outgoingByHandle.get(get.handle());
    for (OutgoingValue.Copy<T> copy :
        outgoing == null ? List.<OutgoingValue.Copy<T>>of() : outgoing.copies) {
      if (copy.branch.child() == asker && copy.position == null) {
        copy.position = new QueuePosition(get.priority(), copy.sequence);
        copy.getArrivedNanos = clock.nanos();
        roundTripNanos = Math.min(roundTripNanos, copy.getArrivedNanos - copy.outgoing.openedNanos);
        queuedTo[asker] += copy.outgoing.segments.size();
        data.put(copy.position, copy);
        return;
      }
    }
    throw new IllegalStateException("rank " + asker + " asks for a value that is not on offer");
  }

  /** The most urgent message of a kind. It stays queued until it is taken. */
  public @Nullable QueuedMessage<T> next(MessageKind kind) {
    if (kind == MessageKind.CONTROL) {
      return control.isEmpty() ? null : control.firstEntry().getValue();
    }
    if (data.isEmpty()) {
      return null;
    }
    OutgoingValue.Copy<T> copy = data.firstEntry().getValue();
    OutgoingValue<T> outgoing = copy.outgoing;
    Segment segment = outgoing.segments.get(copy.segmentsTaken);
    int flow = outgoing.header.flow();
    var put =
        new Message.Put<T>(outgoing.handle, flow, copy.getArrivedNanos, clock.nanos(), segment);
    return new QueuedMessage<>(
        kind,
        data.firstKey(),
        copy.branch.child(),
        outgoing.header.producer(),
        put,
        copy.isLastToGetNext());
  }

  /** Whether a message must wait while this rank has so many bytes on their way. */
  public boolean holdsBack(QueuedMessage<T> queued, long bytesInFlight, LinkEstimate link) {
    return queued.kind() == MessageKind.DATA && bytesInFlight >= link.windowBytes(roundTripNanos);
  }

  /** Takes a message out of its queue. Its value is kept until it has been {@link #sent}. */
  public void take(QueuedMessage<T> queued) {
    control.remove(queued.position());
    OutgoingValue.Copy<T> copy = data.get(queued.position());
    if (copy != null && ++copy.segmentsTaken == copy.outgoing.segments.size()) {
      data.remove(queued.position());
    }
  }

  /** The network has the bytes of a message that was taken. */
  public void sent(QueuedMessage<T> queued) {
    if (queued.message() instanceof Message.Put<T> put) {
      OutgoingValue<T> outgoing = requireNonNull(outgoingByHandle.get(put.handle()));
      outgoing.segmentsSent++;
      closeIfOver(outgoing);
    }
  }

  private void closeIfOver(OutgoingValue<T> outgoing) {
    if (outgoing.isOver()) {
      outgoingByHandle.remove(outgoing.handle);
      outgoing.released.run();
    }
  }

  public boolean isEmpty() {
    return control.isEmpty() && data.isEmpty();
  }

  /** How many messages have been queued for each rank, whether or not they have left. */
  public List<Long> queuedTo() {
    return Arrays.stream(queuedTo).boxed().toList();
  }
}
