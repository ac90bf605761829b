package dev.tilechol.benchmarks.network;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.endpoint.Traffic;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.Launch;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The ranks of {@link SharedWindow}. Rank 0 encodes an array from its heap for all the others,
 * which decode it into theirs and answer with an empty message.
 */
public final class WindowCopies implements Receiver {
  static final List<Integer> SIZES = List.of(16 << 10, 128 << 10, 1 << 20, 8 << 20);

  private static final long BYTES_IN_ALL = 1L << 30;
  private static final int MOST_TRIPS = 4000;

  private final Endpoint endpoint;
  private final double[] values;
  private final double[] tripNanos;
  private final CompletableFuture<Channel> channel = new CompletableFuture<>();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private final AtomicBoolean begun = new AtomicBoolean();
  private int trips;
  private int answers;
  private long startNanos;
  private long encodedBytes;

  private WindowCopies(Endpoint endpoint, int bytes) {
    this.endpoint = endpoint;
    values = new double[bytes / Double.BYTES];
    tripNanos =
        new double[(int) Math.min(MOST_TRIPS, BYTES_IN_ALL / bytes / (endpoint.size() - 1))];
  }

  /** Prints, as JSON, the median time and the copies of each size. The first pass warms up. */
  public static void main(String[] arguments) {
    Map<String, Double> figures = new LinkedHashMap<>();
    for (String way : List.of("window", "messages", "window", "messages")) {
      try (Job job = RankPrograms.openMpi(way.equals("window"))) {
        for (int bytes : SIZES) {
          new WindowCopies(job.endpoints().getFirst(), bytes).run(way + " " + bytes, figures);
        }
      }
    }
    if (Launch.current().rank() == 0) {
      RankPrograms.printJson(figures);
    }
  }

  private void run(String name, Map<String, Double> figures) {
    Traffic before = endpoint.traffic();
    try (Channel opened = endpoint.open(this)) {
      channel.complete(opened);
      opened.wake();
      done.join();
    }
    Traffic after = endpoint.traffic();
    long decoded = after.bytes() - before.bytes();
    long inMessages = decoded - (after.sharedBytes() - before.sharedBytes());
    // MPI copies a message at least once.
    double copied = encodedBytes + inMessages + decoded;
    figures.put(name + " copies", copied / trips / values.length / Double.BYTES);
    figures.put(name + " nanos", RankPrograms.median(tripNanos, trips / 4));
  }

  @Override
  public void progress() {
    if (endpoint.rank() == 0 && !begun.getAndSet(true)) {
      send();
    }
  }

  @Override
  public void receive(int source, ByteBuffer message) {
    if (source == 0) {
      message.asDoubleBuffer().get(values);
      channel.join().post(0, 0, _ -> {});
    } else if (++answers % (endpoint.size() - 1) != 0) {
      return;
    }
    tripNanos[trips++] = (double) (System.nanoTime() - startNanos);
    if (trips == tripNanos.length) {
      done.complete(true);
    } else if (source != 0) {
      send();
    }
  }

  @Override
  public void failed(JobFailure failure) {
    done.completeExceptionally(failure);
  }

  @Override
  public boolean waiting() {
    return true;
  }

  private void send() {
    startNanos = System.nanoTime();
    try (MulticastBody multicastBody =
        channel.join().multicastBody(values.length * Double.BYTES, this::encode)) {
      for (int peer = 1; peer < endpoint.size(); peer++) {
        if (!multicastBody.tryPost(peer, 0, _ -> {})) {
          throw new IllegalStateException("one value does not fit the buffers");
        }
      }
    }
  }

  private void encode(ByteBuffer out) {
    encodedBytes += out.remaining();
    out.asDoubleBuffer().put(values);
    out.position(out.limit());
  }
}
