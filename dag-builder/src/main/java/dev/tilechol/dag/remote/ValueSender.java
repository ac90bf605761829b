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
  public enum Lane {
    CONTROL,
    DATA
  }

  /**
   * A message that waits to be sent, about a value of the given producer.
   *
   * @param lastCopy false if a letter with the same segment is yet to be taken for another rank
   */
  public record Letter<T>(
      Lane lane,
      Urgency urgency,
      int destination,
      T producer,
      Message<T> message,
      boolean lastCopy) {}

  final TreeChooser trees;
  private final Clock clock;
  private final Map<Long, Shipment<T>> shipments = new HashMap<>();
  private final NavigableMap<Urgency, Letter<T>> control = new TreeMap<>();

  /** The copies that have been asked for, and of which a segment is here and not yet sent. */
  private final NavigableMap<Urgency, Shipment.Copy<T>> data = new TreeMap<>();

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
  public void publish(Header<T> header, Payload payload, List<Integer> ranks, Pace link) {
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
  public Shipment<T> start(Header<T> header, List<Piece> pieces, List<Integer> ranks, Pace link) {
    Route route = trees.route(ranks, header.bytes(), pieces, link);
    Shipment<T> shipment = open(header, route, clock.nanos(), () -> {});
    extend(shipment, pieces, link);
    return shipment;
  }

  /** Sends a small value to this rank's children, in its announcements. */
  void carry(Header<T> header, Payload payload, Route route, long startNanos) {
    for (Route.Branch branch : trees.branches(route, header.bytes())) {
      activate(header, sequence, false, startNanos, branch, payload);
    }
  }

  /**
   * Announces a value to this rank's children. Its segments are to be added.
   *
   * @param released runs when the last child has been sent all of it
   */
  Shipment<T> open(Header<T> header, Route route, long startNanos, Runnable released) {
    // Each copy has the next number, so equally urgent children are served in the tree's order.
    var shipment =
        new Shipment<>(
            sequence++, header, trees.branches(route, header.bytes()), released, clock.nanos());
    sequence += shipment.copies.size();
    shipments.put(shipment.handle, shipment);
    announce(shipment, header, startNanos);
    return shipment;
  }

  /** Announces a shipment's value: at its start, and again if it was then unfinished. */
  public void announce(Shipment<T> shipment, Header<T> header, long startNanos) {
    shipment.header = header;
    shipment.announcedEarly |= header.finish() == null;
    for (Shipment.Copy<T> copy : shipment.copies) {
      activate(header, shipment.handle, shipment.announcedEarly, startNanos, copy.branch, null);
    }
    closeIfOver(shipment);
  }

  private void activate(
      Header<T> header,
      long handle,
      boolean twice,
      long startNanos,
      Route.Branch to,
      @Nullable Payload payload) {
    Attachment news = trees.newsFor(to.child(), SPARE_BYTES_IN_ACTIVATE);
    var activate =
        new Message.Activate<>(
            header, handle, twice, startNanos, clock.nanos(), to.route(), news, payload);
    queue(to.child(), header.producer(), header.priority(), activate);
  }

  /** Adds those of a value's leading pieces that the shipment lacks. */
  public void extend(Shipment<T> shipment, List<Piece> leading, Pace pace) {
    for (Segment segment : Segment.pack(leading, shipment.pieces, pace.segmentBytes())) {
      add(shipment, segment);
    }
  }

  void add(Shipment<T> shipment, Segment segment) {
    shipment.segments.add(segment);
    shipment.pieces += segment.pieces().size();
    for (Shipment.Copy<T> copy : shipment.copies) {
      if (copy.urgency != null) {
        queuedTo[copy.branch.child()]++;
        data.put(copy.urgency, copy);
      }
    }
  }

  void ask(int source, T producer, long handle, long priority) {
    var get = new Message.Get<T>(handle, priority, trees.newsFor(source, SPARE_BYTES_IN_GET));
    queue(source, producer, priority, get);
  }

  private void queue(int to, T producer, long priority, Message<T> message) {
    var urgency = new Urgency(priority, sequence++);
    queuedTo[to]++;
    control.put(urgency, new Letter<>(Lane.CONTROL, urgency, to, producer, message, true));
  }

  /** Queues the answer to a GET: the segments that are here, and later each that comes. */
  public void answer(int asker, Message.Get<T> get) {
    trees.hear(get.news());
    Shipment<T> shipment = shipments.get(get.handle());
    for (Shipment.Copy<T> copy : shipment == null ? List.<Shipment.Copy<T>>of() : shipment.copies) {
      if (copy.branch.child() == asker && copy.urgency == null) {
        copy.urgency = new Urgency(get.priority(), copy.sequence);
        copy.getArrivedNanos = clock.nanos();
        roundTripNanos = Math.min(roundTripNanos, copy.getArrivedNanos - copy.shipment.openedNanos);
        queuedTo[asker] += copy.shipment.segments.size();
        data.put(copy.urgency, copy);
        return;
      }
    }
    throw new IllegalStateException("rank " + asker + " asks for a value that is not on offer");
  }

  /** The lane's most urgent letter. It stays queued until it is taken. */
  public @Nullable Letter<T> next(Lane lane) {
    if (lane == Lane.CONTROL) {
      return control.isEmpty() ? null : control.firstEntry().getValue();
    }
    if (data.isEmpty()) {
      return null;
    }
    Shipment.Copy<T> copy = data.firstEntry().getValue();
    Shipment<T> shipment = copy.shipment;
    Segment segment = shipment.segments.get(copy.segmentsTaken);
    int flow = shipment.header.flow();
    var put =
        new Message.Put<T>(shipment.handle, flow, copy.getArrivedNanos, clock.nanos(), segment);
    return new Letter<>(
        lane,
        data.firstKey(),
        copy.branch.child(),
        shipment.header.producer(),
        put,
        copy.isLastToGetNext());
  }

  /** Whether a letter must wait while this rank has so many bytes on their way. */
  public boolean holdsBack(Letter<T> letter, long bytesInFlight, Pace pace) {
    return letter.lane() == Lane.DATA && bytesInFlight >= pace.windowBytes(roundTripNanos);
  }

  /** Takes a letter out of its queue. Its value is kept until it has been {@link #sent}. */
  public void take(Letter<T> letter) {
    control.remove(letter.urgency());
    Shipment.Copy<T> copy = data.get(letter.urgency());
    if (copy != null && ++copy.segmentsTaken == copy.shipment.segments.size()) {
      data.remove(letter.urgency());
    }
  }

  /** The network has the bytes of a letter that was taken. */
  public void sent(Letter<T> letter) {
    if (letter.message() instanceof Message.Put<T> put) {
      Shipment<T> shipment = requireNonNull(shipments.get(put.handle()));
      shipment.segmentsSent++;
      closeIfOver(shipment);
    }
  }

  private void closeIfOver(Shipment<T> shipment) {
    if (shipment.isOver()) {
      shipments.remove(shipment.handle);
      shipment.released.run();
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
