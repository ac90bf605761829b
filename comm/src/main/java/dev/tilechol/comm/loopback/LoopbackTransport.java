package dev.tilechol.comm.loopback;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.RemoteBuffer;
import dev.tilechol.comm.transport.TransportListener;
import dev.tilechol.instrumentation.time.Clock;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jctools.queues.varhandle.MpscUnboundedVarHandleArrayQueue;

/**
 * One rank's port on a network inside this process. Bytes are copied when they are sent, and the
 * receiver hears of them when the emulated link would have delivered them.
 */
public final class LoopbackTransport implements PacketTransport {
  private static final int EVENTS_PER_POLL = 64;

  /** Something that happens at a port; events due at one instant keep their order. */
  private record Event(long dueNanos, long order, Consumer<TransportListener> action)
      implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      int byTime = Long.signum(dueNanos - other.dueNanos);
      return byTime != 0 ? byTime : Long.compare(order, other.order);
    }
  }

  private final int rank;
  private final List<LoopbackTransport> ports;
  private final Clock clock;
  private final NetworkStress stress;
  private final long paceNanos;

  private final Queue<Event> inbox = new MpscUnboundedVarHandleArrayQueue<>(256);
  private final AtomicIntegerArray framesOnTheWayTo;
  private final AtomicReferenceArray<MemorySegment> exposed =
      new AtomicReferenceArray<>(MAX_EXPOSED_BUFFERS);
  private volatile Runnable wake = () -> {};
  private volatile Link link = Link.IDEAL;

  private final SplittableRandom random;
  private final Queue<Event> schedule = new PriorityQueue<>();
  private long events;
  private int unfinishedSends;
  private long linkFreeNanos;
  private long readyNanos;

  private LoopbackTransport(
      int rank, int size, List<LoopbackTransport> ports, Clock clock, NetworkStress stress) {
    this.rank = rank;
    this.ports = ports;
    this.clock = clock;
    this.stress = stress;
    paceNanos = rank == size - 1 ? stress.slowReceiverNanos() : 0;
    framesOnTheWayTo = new AtomicIntegerArray(size);
    random = new SplittableRandom(stress.seed() * size + rank);
    linkFreeNanos = clock.nanos();
    readyNanos = linkFreeNanos;
  }

  /** Makes a network, and returns its ports by rank. */
  public static List<PacketTransport> connect(int size, Clock clock, NetworkStress stress) {
    List<LoopbackTransport> ports = new ArrayList<>(size);
    for (int rank = 0; rank < size; rank++) {
      ports.add(new LoopbackTransport(rank, size, ports, clock, stress));
    }
    return List.copyOf(ports);
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return ports.size();
  }

  @Override
  public boolean trySendInline(int destination, MemorySegment frame) {
    // One slot beyond the window is theirs alone, and they slip between the bytes of long messages.
    if (framesOnTheWayTo.get(destination) > stress.window()) {
      return false;
    }
    sendFrame(destination, frame, clock.nanos());
    return true;
  }

  @Override
  public boolean trySend(int destination, MemorySegment packet, Runnable sent) {
    if (framesOnTheWayTo.get(destination) >= stress.window()) {
      return false;
    }
    sendFrame(destination, packet, occupyLink(packet.byteSize(), sent));
    return true;
  }

  @Override
  public RemoteBuffer expose(int source, int bufferId, MemorySegment buffer) {
    exposed.set(bufferId, buffer);
    return new RemoteBuffer(bufferId, 0, 0);
  }

  @Override
  public boolean tryWrite(int destination, MemorySegment data, RemoteBuffer target, Runnable sent) {
    long leavesNanos = occupyLink(data.byteSize(), sent);
    ports.get(destination).exposed.get(target.bufferId()).copyFrom(data);
    deliver(destination, leavesNanos, arrivals -> arrivals.written(target.bufferId()));
    return true;
  }

  @Override
  public int poll(long nowNanos, TransportListener arrivals) {
    for (Event event; (event = inbox.poll()) != null; ) {
      schedule.add(event);
    }
    int handled = 0;
    while (handled < EVENTS_PER_POLL && nanosUntilNext(nowNanos) <= 0) {
      readyNanos = nowNanos + paceNanos;
      schedule.remove().action().accept(arrivals);
      handled++;
    }
    return handled;
  }

  @Override
  public boolean isFlushed() {
    return unfinishedSends == 0;
  }

  @Override
  public void onEvent(Runnable wake) {
    this.wake = wake;
  }

  @Override
  public long sleepNanos(long nowNanos, long pollingNanos) {
    return inbox.isEmpty() ? nanosUntilNext(nowNanos) : 0;
  }

  @Override
  public void emulate(Link link) {
    this.link = link;
  }

  @Override
  public boolean close(boolean orderly) {
    return true;
  }

  private long nanosUntilNext(long nowNanos) {
    Event next = schedule.peek();
    return next == null
        ? Long.MAX_VALUE
        : Math.max(next.dueNanos() - nowNanos, readyNanos - nowNanos);
  }

  /** Returns when the last byte leaves, which is also when the send finishes. */
  private long occupyLink(long bytes, Runnable sent) {
    long now = clock.nanos();
    linkFreeNanos = now + Math.max(0, linkFreeNanos - now) + link.occupancyNanos(bytes);
    unfinishedSends++;
    Consumer<TransportListener> finish =
        _ -> {
          unfinishedSends--;
          sent.run();
        };
    schedule.add(new Event(linkFreeNanos, events++, finish));
    return linkFreeNanos;
  }

  private void sendFrame(int destination, MemorySegment frame, long leavesNanos) {
    MemorySegment copy = MemorySegment.ofArray(frame.toArray(ValueLayout.JAVA_BYTE));
    framesOnTheWayTo.incrementAndGet(destination);
    Consumer<TransportListener> arrive =
        arrivals -> {
          if (framesOnTheWayTo.getAndDecrement(destination) >= stress.window()) {
            wake.run();
          }
          arrivals.frame(copy);
        };
    deliver(destination, leavesNanos, arrive);
  }

  private void deliver(int destination, long leavesNanos, Consumer<TransportListener> action) {
    long jitter = random.nextLong(stress.maxJitterNanos() + 1);
    LoopbackTransport port = ports.get(destination);
    // The queue publishes the copied bytes to the receiver's thread.
    port.inbox.add(new Event(leavesNanos + link.latencyNanos() + jitter, events++, action));
    port.wake.run();
  }
}
