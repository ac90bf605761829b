package dev.tilechol.comm.mailbox;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Blocking, ordered messages between pairs of ranks. Each names the operation that it belongs to,
 * so ranks that are out of step fail instead of mixing up their data.
 */
public final class Mailbox {
  public static final int SLICE_DOUBLES = 1 << 17;
  public static final int MAX_BYTES = Integer.MAX_VALUE - 64;

  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final int rank;
  private final UnaryOperator<JobFailure> failJob;
  private final Inbox inbox = new Inbox();
  private final Channel channel;
  private final int[] sentTo;
  private final int[] receivedFrom;

  public Mailbox(
      int rank, int size, Function<Receiver, Channel> open, UnaryOperator<JobFailure> failJob) {
    this.rank = rank;
    this.failJob = failJob;
    sentTo = new int[size];
    receivedFrom = new int[size];
    channel = open.apply(inbox);
  }

  public void send(int destination, int operation, int length, Consumer<ByteBuffer> body)
      throws InterruptedException {
    int sequence = sentTo[requirePeer(destination)]++;
    Consumer<ByteBuffer> writer = out -> body.accept(out.putInt(sequence).putInt(operation));
    try {
      // The step is read before the attempt, so room that appears after a refusal is never missed.
      for (long step = inbox.step();
          !channel.tryPost(destination, Math.addExact(HEADER_BYTES, length), writer);
          step = inbox.step()) {
        inbox.awaitStepAfter(step);
      }
    } catch (InterruptedException e) {
      throw endJob(e);
    }
  }

  /** Returns the body of the source's next message, little-endian. */
  public ByteBuffer receive(int source, int operation) throws InterruptedException {
    var key = new Key(source, receivedFrom[requirePeer(source)]++);
    ByteBuffer message;
    try {
      message = inbox.take(key, channel);
    } catch (InterruptedException e) {
      throw endJob(e);
    }
    if (message == null) {
      throw failJob.apply(JobFailure.leftEarly(source));
    }
    if (message.getInt() != operation) {
      throw outOfStep(source);
    }
    return message;
  }

  /** As {@link #receive(int, int)}, for a body whose length is known. */
  public ByteBuffer receive(int source, int operation, int length) throws InterruptedException {
    ByteBuffer message = receive(source, operation);
    if (message.remaining() != length) {
      throw outOfStep(source);
    }
    return message;
  }

  /** The shape is a number that both ranks must hold alike, such as the whole array's length. */
  public void sendDoubles(int destination, int operation, long shape, DoubleBuffer values)
      throws InterruptedException {
    send(
        destination,
        operation,
        Long.BYTES + values.remaining() * Double.BYTES,
        out -> {
          out.putLong(shape).asDoubleBuffer().put(values.duplicate());
          out.position(out.limit());
        });
  }

  public DoubleBuffer receiveDoubles(int source, int operation, long shape, int count)
      throws InterruptedException {
    ByteBuffer in = receive(source, operation, Long.BYTES + count * Double.BYTES);
    if (in.getLong() != shape) {
      throw outOfStep(source);
    }
    return in.asDoubleBuffer();
  }

  /** At least one slice, so that an empty array too is checked against the other ranks'. */
  public static List<DoubleBuffer> slices(double[] values) {
    List<DoubleBuffer> slices = new ArrayList<>();
    int from = 0;
    do {
      int length = Math.min(SLICE_DOUBLES, values.length - from);
      slices.add(DoubleBuffer.wrap(values).slice(from, length));
      from += length;
    } while (from < values.length);
    return slices;
  }

  private JobFailure outOfStep(int peer) {
    return failJob.apply(
        JobFailure.inTransport(
            peer,
            "ranks %s and %s are out of step. Every rank must make the same calls, in the same order."
                .formatted(Math.min(rank, peer), Math.max(rank, peer))));
  }

  private InterruptedException endJob(InterruptedException interrupt) {
    JobFailure first = failJob.apply(JobFailure.interrupted(rank));
    interrupt.addSuppressed(first);
    return interrupt;
  }

  private int requirePeer(int peer) {
    if (peer < 0 || peer >= sentTo.length || peer == rank) {
      throw new IllegalArgumentException("rank " + peer + " is no peer of rank " + rank);
    }
    return peer;
  }

  private record Key(int source, int sequence) {}

  /** Where the progress thread leaves messages for the calling thread. */
  private static final class Inbox implements Receiver {
    private final Map<Key, ByteBuffer> messages = new HashMap<>();
    private final BitSet departed = new BitSet();
    private @Nullable JobFailure failure;
    private long step;
    private boolean senderWaits;
    private volatile boolean receiverWaits;

    @Override
    public void receive(int source, ByteBuffer message) {
      var key = new Key(source, message.getInt());
      ByteBuffer copy = ByteBuffer.allocate(message.remaining()).order(ByteOrder.LITTLE_ENDIAN);
      copy.put(message).flip();
      synchronized (this) {
        messages.put(key, copy);
        notifyAll();
      }
    }

    @Override
    public synchronized void failed(JobFailure cause) {
      failure = cause;
      notifyAll();
    }

    @Override
    public synchronized void left(int peer) {
      departed.set(peer);
      notifyAll();
    }

    @Override
    public synchronized void progress() {
      step++;
      if (senderWaits) {
        notifyAll();
      }
    }

    @Override
    public boolean waiting() {
      return receiverWaits;
    }

    synchronized long step() throws InterruptedException {
      requireRunning();
      return step;
    }

    synchronized void awaitStepAfter(long seen) throws InterruptedException {
      senderWaits = true;
      try {
        while (step == seen && failure == null) {
          wait();
        }
      } finally {
        senderWaits = false;
      }
    }

    /** Returns null if the source has left without sending the message. */
    synchronized @Nullable ByteBuffer take(Key key, Channel channel) throws InterruptedException {
      try {
        // What has arrived is handed over even after a failure, which it may be there to explain.
        while (!messages.containsKey(key)) {
          requireRunning();
          if (departed.get(key.source())) {
            return null;
          }
          if (!receiverWaits) {
            receiverWaits = true;
            channel.wake();
          }
          wait();
        }
        return messages.remove(key);
      } finally {
        receiverWaits = false;
      }
    }

    private void requireRunning() throws InterruptedException {
      if (failure != null) {
        throw failure;
      }
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }
}
