package dev.tilechol.comm.collective;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Collectives on binomial trees. Long arrays go in slices, which follow each other in a pipeline.
 */
public final class TreeCollectives implements Collectives {
  static final int SLICE_DOUBLES = 1 << 17;

  private static final int PAIR = 0;
  private static final int BARRIER = 1;
  private static final int BROADCAST_BYTES = 2;
  private static final int BROADCAST_DOUBLES = 3;
  private static final int REDUCE = 4;
  private static final int GATHER = 5;

  private final int rank;
  private final int size;
  private final Mailbox mailbox;

  /**
   * Opens the channel of the collectives.
   *
   * @param failJob ends the job, and returns the failure that came first
   */
  public TreeCollectives(
      int rank, int size, Function<Receiver, Channel> open, UnaryOperator<JobFailure> failJob) {
    this.rank = rank;
    this.size = size;
    mailbox = new Mailbox(rank, size, open, failJob);
  }

  @Override
  public void barrier() throws InterruptedException {
    // After the round at distance d, each rank has heard from the 2d - 1 before it.
    for (int distance = 1; distance < size; distance *= 2) {
      sendBytes((rank + distance) % size, BARRIER, new byte[0]);
      mailbox.receive((rank - distance + size) % size, BARRIER);
    }
  }

  @Override
  public byte[] broadcast(int root, byte[] bytes) throws InterruptedException {
    var tree = new Tree(root, rank, size);
    byte[] result = rank == root ? bytes : receiveBytes(tree.parent(), BROADCAST_BYTES);
    for (int child : tree.children().reversed()) {
      sendBytes(child, BROADCAST_BYTES, result);
    }
    return result;
  }

  @Override
  public void broadcast(int root, double[] values) throws InterruptedException {
    var tree = new Tree(root, rank, size);
    for (DoubleBuffer slice : slices(values)) {
      if (rank != root) {
        slice.put(receiveSlice(tree.parent(), BROADCAST_DOUBLES, slice, values.length)).flip();
      }
      for (int child : tree.children().reversed()) {
        sendSlice(child, BROADCAST_DOUBLES, slice, values.length);
      }
    }
  }

  @Override
  public void reduce(int root, double[] values) throws InterruptedException {
    Objects.checkIndex(root, size);
    // Always the tree of rank 0, since the tree is the order of summation.
    var tree = new Tree(0, rank, size);
    for (DoubleBuffer slice : slices(values)) {
      double[] sums = new double[slice.remaining()];
      slice.get(0, sums);
      for (int child : tree.children()) {
        DoubleBuffer terms = receiveSlice(child, REDUCE, slice, values.length);
        Arrays.setAll(sums, i -> sums[i] + terms.get(i));
      }
      if (rank != 0 || root != 0) {
        int next = rank == 0 ? root : tree.parent();
        sendSlice(next, REDUCE, DoubleBuffer.wrap(sums), values.length);
      }
      if (rank == root) {
        slice.put(
            root == 0 ? DoubleBuffer.wrap(sums) : receiveSlice(0, REDUCE, slice, values.length));
      }
    }
  }

  @Override
  public void allReduce(double[] values) throws InterruptedException {
    reduce(0, values);
    broadcast(0, values);
  }

  @Override
  public List<byte[]> gather(int root, byte[] bytes) throws InterruptedException {
    if (rank != root) {
      sendBytes(root, GATHER, bytes);
      return List.of();
    }
    List<byte[]> parts = new ArrayList<>(size);
    for (int source = 0; source < size; source++) {
      parts.add(source == root ? bytes : receiveBytes(source, GATHER));
    }
    return parts;
  }

  @Override
  public List<byte[]> allGather(byte[] bytes) throws InterruptedException {
    List<byte[]> gathered = gather(0, bytes);
    long total = gathered.stream().mapToLong(part -> Integer.BYTES + (long) part.length).sum();
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(total));
    gathered.forEach(part -> out.putInt(part.length).put(part));

    ByteBuffer in = ByteBuffer.wrap(broadcast(0, out.array()));
    List<byte[]> parts = new ArrayList<>(size);
    while (in.hasRemaining()) {
      parts.add(new byte[in.getInt()]);
      in.get(parts.getLast());
    }
    return parts;
  }

  @Override
  public void send(int destination, byte[] bytes) throws InterruptedException {
    sendBytes(destination, PAIR, bytes);
  }

  @Override
  public byte[] receive(int source) throws InterruptedException {
    return receiveBytes(source, PAIR);
  }

  private void sendBytes(int destination, int operation, byte[] bytes) throws InterruptedException {
    mailbox.send(destination, operation, bytes.length, out -> out.put(bytes));
  }

  private byte[] receiveBytes(int source, int operation) throws InterruptedException {
    ByteBuffer in = mailbox.receive(source, operation);
    byte[] bytes = new byte[in.remaining()];
    in.get(bytes);
    return bytes;
  }

  private void sendSlice(int destination, int operation, DoubleBuffer slice, int arrayLength)
      throws InterruptedException {
    mailbox.send(
        destination,
        operation,
        Long.BYTES + slice.remaining() * Double.BYTES,
        out -> {
          out.putLong(arrayLength).asDoubleBuffer().put(slice.duplicate());
          out.position(out.limit());
        });
  }

  private DoubleBuffer receiveSlice(int source, int operation, DoubleBuffer like, int arrayLength)
      throws InterruptedException {
    ByteBuffer in = mailbox.receive(source, operation);
    if (in.getLong() != arrayLength || in.remaining() != like.capacity() * Double.BYTES) {
      throw mailbox.outOfStep(source);
    }
    return in.asDoubleBuffer();
  }

  /** At least one slice, so that an empty array too is checked against the other ranks'. */
  private static List<DoubleBuffer> slices(double[] values) {
    List<DoubleBuffer> slices = new ArrayList<>();
    int from = 0;
    do {
      int length = Math.min(SLICE_DOUBLES, values.length - from);
      slices.add(DoubleBuffer.wrap(values).slice(from, length));
      from += length;
    } while (from < values.length);
    return slices;
  }

  /** One rank's place in the binomial tree of a root. */
  private record Tree(int root, int rank, int size) {
    Tree {
      Objects.checkIndex(root, size);
    }

    int parent() {
      return (root + (place() & (place() - 1))) % size;
    }

    /** From the smallest subtree to the largest. */
    List<Integer> children() {
      List<Integer> children = new ArrayList<>();
      for (int step = 1; (place() & step) == 0 && place() + step < size; step *= 2) {
        children.add((rank + step) % size);
      }
      return children;
    }

    private int place() {
      return (rank - root + size) % size;
    }
  }
}
