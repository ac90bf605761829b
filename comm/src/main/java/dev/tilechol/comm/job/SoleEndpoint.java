package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.endpoint.Traffic;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The only rank of a job. With nobody to talk to, it needs no thread and no native memory. */
final class SoleEndpoint implements Endpoint, Collectives {
  private final List<Receiver> receivers = new ArrayList<>();
  private volatile @Nullable JobFailure failure;

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public synchronized Channel open(Receiver receiver) {
    requireAlive();
    receivers.add(receiver);
    return new Channel() {
      @Override
      public boolean tryPost(int destination, int length, Consumer<ByteBuffer> writer) {
        throw noPeer(destination);
      }

      @Override
      public void post(int destination, int length, Consumer<ByteBuffer> writer) {
        throw noPeer(destination);
      }

      @Override
      public void wake() {}

      @Override
      public void close() {
        synchronized (SoleEndpoint.this) {
          receivers.remove(receiver);
        }
      }
    };
  }

  @Override
  public Collectives collectives() {
    return this;
  }

  @Override
  public void abort(int exitCode, String message) {
    var first = new JobFailure(0, exitCode, message);
    List<Receiver> open;
    synchronized (this) {
      if (failure != null) {
        return;
      }
      failure = first;
      open = List.copyOf(receivers);
    }
    open.forEach(receiver -> receiver.failed(first));
  }

  @Override
  public void emulate(Link link) {}

  @Override
  public Traffic traffic() {
    return new Traffic(0, 0, 0, 0);
  }

  @Override
  public void barrier() {
    requireAlive();
  }

  @Override
  public byte[] broadcast(int root, byte[] bytes) {
    requireAlive();
    return bytes;
  }

  @Override
  public void broadcast(int root, double[] values) {
    requireAlive();
  }

  @Override
  public void reduce(int root, double[] values) {
    requireAlive();
  }

  @Override
  public void allReduce(double[] values) {
    requireAlive();
  }

  @Override
  public List<byte[]> gather(int root, byte[] bytes) {
    return allGather(bytes);
  }

  @Override
  public List<byte[]> allGather(byte[] bytes) {
    requireAlive();
    return List.of(bytes);
  }

  @Override
  public void send(int destination, byte[] bytes) {
    throw noPeer(destination);
  }

  @Override
  public byte[] receive(int source) {
    throw noPeer(source);
  }

  private void requireAlive() {
    JobFailure known = failure;
    if (known != null) {
      throw known;
    }
  }

  private static IllegalArgumentException noPeer(int rank) {
    return new IllegalArgumentException("rank " + rank + " is no peer of a job's only rank");
  }
}
