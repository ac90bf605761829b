package dev.tilechol.comm.collective;

import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.Exchange;
import dev.tilechol.comm.endpoint.Exchange.Offset;
import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.exchange.ExchangePlanner;
import dev.tilechol.comm.mailbox.Mailbox;
import dev.tilechol.comm.mailbox.OperationCode;
import dev.tilechol.comm.reduce.Reducer;
import dev.tilechol.instrumentation.time.Clock;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Collectives made of messages between pairs of ranks. Long arrays go in slices. */
public final class MessageCollectives implements Collectives {
  private final int rank;
  private final int size;
  private final Mailbox mailbox;
  private final Reducer sums;
  private final ExchangePlanner exchanges;
  private final Supplier<Tuning> tuning;

  /**
   * Opens the channel of the collectives.
   *
   * @param failJob ends the job, and returns the failure that came first
   */
  public MessageCollectives(Endpoint endpoint, UnaryOperator<JobFailure> failJob, Clock clock) {
    rank = endpoint.rank();
    size = endpoint.size();
    mailbox = new Mailbox(rank, size, endpoint::open, failJob);
    sums = new Reducer(rank, size, mailbox, clock);
    tuning = endpoint::tuning;
    exchanges = new ExchangePlanner(rank, size, mailbox, tuning);
  }

  @Override
  public void barrier() throws InterruptedException {
    // After the round at distance d, each rank has heard from the 2d - 1 before it.
    for (int distance = 1; distance < size; distance *= 2) {
      sendBytes((rank + distance) % size, OperationCode.BARRIER, new byte[0]);
      mailbox.receive((rank - distance + size) % size, OperationCode.BARRIER);
    }
    sums.together();
  }

  @Override
  public byte[] broadcast(int root, byte[] bytes) throws InterruptedException {
    var tree = new Tree(root, rank, size);
    byte[] result =
        rank == root ? bytes : receiveBytes(tree.parent(), OperationCode.BROADCAST_BYTES);
    for (int child : tree.children().reversed()) {
      sendBytes(child, OperationCode.BROADCAST_BYTES, result);
    }
    return result;
  }

  @Override
  public void broadcast(int root, double[] values) throws InterruptedException {
    var tree = new Tree(root, rank, size);
    for (DoubleBuffer slice : Mailbox.slices(values)) {
      if (rank != root) {
        int count = slice.remaining();
        slice.put(
            mailbox.receiveDoubles(
                tree.parent(), OperationCode.BROADCAST_DOUBLES, values.length, count));
        slice.flip();
      }
      for (int child : tree.children().reversed()) {
        mailbox.sendDoubles(child, OperationCode.BROADCAST_DOUBLES, values.length, slice);
      }
    }
  }

  @Override
  public void reduce(int root, double[] values, Route route) throws InterruptedException {
    sums.sum(Objects.checkIndex(root, size), values, route);
  }

  @Override
  public void allReduce(double[] values, Route route) throws InterruptedException {
    sums.sum(Reducer.EVERYONE, values, route);
  }

  @Override
  public Route reduceRoute(int root, int length) {
    return sums.choose(Objects.checkIndex(root, size), length, tuning.get());
  }

  @Override
  public Route allReduceRoute(int length) {
    return sums.choose(Reducer.EVERYONE, length, tuning.get());
  }

  @Override
  public double[] latenessNanos(int length) {
    return sums.latenessNanos(length);
  }

  @Override
  public Exchange allToAll(int blockBytes, Routing routing) {
    return exchanges.allToAll(blockBytes, routing);
  }

  @Override
  public Exchange neighbourhood(int rows, List<Offset> offsets, int blockBytes, Routing routing) {
    return exchanges.neighbourhood(rows, offsets, blockBytes, routing);
  }

  @Override
  public List<byte[]> gather(int root, byte[] bytes) throws InterruptedException {
    if (rank != root) {
      sendBytes(root, OperationCode.GATHER, bytes);
      return List.of();
    }
    List<byte[]> parts = new ArrayList<>(size);
    for (int source = 0; source < size; source++) {
      parts.add(source == root ? bytes : receiveBytes(source, OperationCode.GATHER));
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
    sendBytes(destination, OperationCode.PAIR, bytes);
  }

  @Override
  public byte[] receive(int source) throws InterruptedException {
    return receiveBytes(source, OperationCode.PAIR);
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
