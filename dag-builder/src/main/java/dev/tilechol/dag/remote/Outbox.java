package dev.tilechol.dag.remote;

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
 * value is turned into bytes only as the network takes it, so waiting here costs no copy.
 */
public final class Outbox<T> {
  /** With its header, a value up to this size fits one packet, and rides in its ACTIVATE. */
  static final long MAX_RIDING_BYTES = 7 << 10;

  /** The two queues. They are apart so that no announcement waits for room for a large value. */
  public enum Lane {
    CONTROL,
    DATA
  }

  /** A message that waits to be sent, about a value of the given producer. */
  public record Letter<T>(
      Lane lane, Urgency urgency, int destination, T producer, Message<T> message) {}

  private static final class Offered<T> {
    final Header<T> header;
    final Payload payload;
    final Runnable released;
    int copiesLeft;

    Offered(Header<T> header, Payload payload, Runnable released, int copies) {
      this.header = header;
      this.payload = payload;
      this.released = released;
      copiesLeft = copies;
    }
  }

  private record Queued<T>(Letter<T> letter, @Nullable Offered<T> carried, long handle) {}

  private final Multicast multicast;
  private final Clock clock;
  private final Map<Long, Offered<T>> offered = new HashMap<>();
  private final NavigableMap<Urgency, Queued<T>> control = new TreeMap<>();
  private final NavigableMap<Urgency, Queued<T>> data = new TreeMap<>();
  private final long[] queuedTo;
  private long sequence;

  public Outbox(int ranks, Multicast multicast, Clock clock) {
    this.multicast = multicast;
    this.clock = clock;
    queuedTo = new long[ranks];
  }

  /**
   * Announces a value to this rank's children in a tree over the given ranks.
   *
   * @param released runs when the last child's copy has been sent
   */
  public void offer(Header<T> header, Payload payload, List<Integer> ranks, Runnable released) {
    List<List<Integer>> branches = multicast.branches(ranks, payload.bytes());
    var value = new Offered<>(header, payload, released, branches.size());
    long handle = sequence++;
    offered.put(handle, value);
    boolean rides = payload.bytes() <= MAX_RIDING_BYTES;
    long now = clock.nanos();
    for (List<Integer> branch : branches) {
      List<Integer> onward = branch.subList(1, branch.size());
      var activate = new Message.Activate<>(header, handle, now, onward, rides ? payload : null);
      Letter<T> letter =
          letter(Lane.CONTROL, header.priority(), branch.getFirst(), header.producer(), activate);
      control.put(letter.urgency(), new Queued<>(letter, rides ? value : null, handle));
    }
  }

  void ask(int source, T producer, Message.Get<T> get) {
    Letter<T> letter = letter(Lane.CONTROL, get.priority(), source, producer, get);
    control.put(letter.urgency(), new Queued<>(letter, null, get.handle()));
  }

  /** Queues the answer to a GET. */
  public void answer(int asker, Message.Get<T> get) {
    Offered<T> value = offered.get(get.handle());
    if (value == null) {
      throw new IllegalStateException("rank " + asker + " asks for a value that is not on offer");
    }
    long now = clock.nanos();
    var put = new Message.Put<T>(get.request(), value.header.flow(), now, now, value.payload);
    Letter<T> letter = letter(Lane.DATA, get.priority(), asker, value.header.producer(), put);
    data.put(letter.urgency(), new Queued<>(letter, value, get.handle()));
  }

  private Letter<T> letter(Lane lane, long priority, int to, T producer, Message<T> message) {
    queuedTo[to]++;
    return new Letter<>(lane, new Urgency(priority, sequence++), to, producer, message);
  }

  /** The lane's most urgent letter, stamped with the time. It stays queued until {@link #sent}. */
  public @Nullable Letter<T> next(Lane lane) {
    Map.Entry<Urgency, Queued<T>> first = queue(lane).firstEntry();
    if (first == null) {
      return null;
    }
    Letter<T> letter = first.getValue().letter();
    if (letter.message() instanceof Message.Put<T> put) {
      var stamped =
          new Message.Put<T>(
              put.request(), put.flow(), put.getArrivedNanos(), clock.nanos(), put.payload());
      return new Letter<>(lane, letter.urgency(), letter.destination(), letter.producer(), stamped);
    }
    return letter;
  }

  /** The network has taken the letter. */
  public void sent(Letter<T> letter) {
    Queued<T> queued = queue(letter.lane()).remove(letter.urgency());
    Offered<T> value = queued == null ? null : queued.carried();
    if (queued != null && value != null && --value.copiesLeft == 0) {
      offered.remove(queued.handle());
      value.released.run();
    }
  }

  public boolean isEmpty() {
    return control.isEmpty() && data.isEmpty();
  }

  /** How many messages have been queued for each rank, whether or not they have left. */
  public List<Long> queuedTo() {
    return Arrays.stream(queuedTo).boxed().toList();
  }

  private NavigableMap<Urgency, Queued<T>> queue(Lane lane) {
    return lane == Lane.CONTROL ? control : data;
  }
}
