package dev.tilechol.benchmarks.network;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.Launch;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.comm.mpi.Mpi;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;

/**
 * The two ranks of {@link MpiBandwidth}. Rank 0 sends a window of messages, each from its own
 * native buffer, and waits for an empty answer before the next. The two ways take turns.
 */
public final class Streams {
  static final List<Integer> SIZES = List.of(128 << 10, 1 << 20, 4 << 20);

  private static final int WINDOW = 8;
  private static final long STREAM_BYTES = 1L << 30;
  private static final int WARM_UPS = 3;
  private static final int ROUNDS = 5;

  private Streams() {}

  /** Prints the median bytes per second of each way and size, as JSON. */
  public static void main(String[] arguments) {
    var options = new JobOptions(TransportKind.MPI, 1, null, JobOptions.DEFAULT_PEER_TIMEOUT);
    Mpi mpi = Mpi.start(Launch.current().rank(), options.peerTimeout());
    var json = new StringJoiner(", ", "{", "}");
    for (int bytes : SIZES) {
      int windows = (int) (STREAM_BYTES / bytes / WINDOW);
      double[] raw = new double[WARM_UPS + ROUNDS];
      double[] ours = new double[WARM_UPS + ROUNDS];
      for (int round = 0; round < raw.length; round++) {
        raw[round] = rawNanos(mpi, bytes, windows);
        try (Job job = Job.open(options)) {
          ours[round] = new Layered(bytes, windows).nanos(job.endpoints().getFirst());
        }
      }
      json.add("\"%s\": {\"raw\": %s, \"ours\": %s}".formatted(bytes, rate(raw), rate(ours)));
    }
    if (mpi.rank() == 0) {
      System.out.println(json);
    }
  }

  private static double rate(double[] nanos) {
    Arrays.sort(nanos, WARM_UPS, nanos.length);
    return STREAM_BYTES * 1e9 / nanos[WARM_UPS + ROUNDS / 2];
  }

  /** One window more is sent than is timed, so that every buffer has been touched. */
  private static long rawNanos(Mpi mpi, int bytes, int windows) {
    boolean sends = mpi.rank() == 0;
    int peer = 1 - mpi.rank();
    Mpi.Call data = mpi.function(sends ? "MPI_Isend" : "MPI_Irecv");
    Mpi.Call answer = mpi.function(sends ? "MPI_Irecv" : "MPI_Isend");
    Mpi.Call wait = mpi.function("MPI_Wait");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment buffers = arena.allocate((long) WINDOW * bytes, 64);
      long requests = arena.allocate(Long.BYTES * WINDOW, Long.BYTES).address();
      long status = arena.allocate(64, Long.BYTES).address();
      long start = 0;
      for (int window = 0; window <= windows; window++) {
        for (long i = 0; i < WINDOW; i++) {
          long buffer = buffers.address() + i * bytes;
          data.invoke(buffer, bytes, mpi.byteType(), peer, 0, mpi.world(), requests + 8 * i);
        }
        for (long i = 0; i < WINDOW; i++) {
          wait.invoke(requests + 8 * i, status);
        }
        answer.invoke(buffers.address(), 0, mpi.byteType(), peer, 1, mpi.world(), requests);
        wait.invoke(requests, status);
        start = window == 0 ? System.nanoTime() : start;
      }
      return System.nanoTime() - start;
    }
  }

  /** The same stream through a channel, driven from the progress thread. */
  private static final class Layered implements Receiver {
    private final int bytes;
    private final int windows;
    private final CompletableFuture<Channel> channel = new CompletableFuture<>();
    private final CompletableFuture<Long> elapsed = new CompletableFuture<>();
    private int received;
    private int finished;
    private long start;

    Layered(int bytes, int windows) {
      this.bytes = bytes;
      this.windows = windows;
    }

    long nanos(Endpoint endpoint) {
      try (Channel opened = endpoint.open(this)) {
        channel.complete(opened);
        if (endpoint.rank() == 0) {
          sendWindow();
        }
        return elapsed.join();
      }
    }

    @Override
    public void receive(int source, ByteBuffer message) {
      if (source == 0) {
        if (++received % WINDOW != 0) {
          return;
        }
        channel.join().post(0, 0, _ -> {});
      }
      start = finished == 0 ? System.nanoTime() : start;
      if (finished++ == windows) {
        elapsed.complete(System.nanoTime() - start);
      } else if (source == 1) {
        sendWindow();
      }
    }

    @Override
    public void failed(JobFailure failure) {
      elapsed.completeExceptionally(failure);
    }

    @Override
    public boolean waiting() {
      return true;
    }

    private void sendWindow() {
      for (int i = 0; i < WINDOW; i++) {
        channel.join().post(1, bytes, out -> out.position(bytes));
      }
    }
  }
}
