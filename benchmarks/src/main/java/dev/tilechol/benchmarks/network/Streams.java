package dev.tilechol.benchmarks.network;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.mpi.HugePages;
import dev.tilechol.comm.mpi.Mpi;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The two ranks of {@link MpiBandwidth}. Rank 0 sends a window of messages, each from its own
 * native buffer, and waits for an empty answer before the next. The ways take turns, and each keeps
 * its buffers and its compiled code from round to round.
 */
public final class Streams {
  static final List<Integer> SIZES = List.of(128 << 10, 1 << 20, 4 << 20);

  private static final int WINDOW = 8;
  private static final long STREAM_BYTES = 1L << 28;
  private static final int WARM_UPS = 2;
  private static final int ROUNDS = 9;

  private Streams() {}

  /** Prints the median bytes per second of each way and size, as JSON. */
  public static void main(String[] arguments) {
    Map<String, Double> rates = new LinkedHashMap<>();
    try (Job job = RankPrograms.openMpi(false);
        Arena arena = Arena.ofConfined()) {
      Endpoint endpoint = job.endpoints().getFirst();
      Mpi mpi = Mpi.start(endpoint.rank(), JobOptions.DEFAULT_PEER_TIMEOUT);
      // Each size takes branches of its own, so the compiler needs a first pass over all.
      for (int bytes : Collections.nCopies(2, SIZES).stream().flatMap(List::stream).toList()) {
        MemorySegment buffers = arena.allocate((long) WINDOW * bytes, 64);
        MemorySegment huge = arena.allocate(buffers.byteSize(), 2 << 20);
        HugePages.request(huge);
        huge.fill((byte) 0);
        int windows = (int) (STREAM_BYTES / buffers.byteSize());
        double[] raw = new double[WARM_UPS + ROUNDS];
        double[] rawHuge = new double[WARM_UPS + ROUNDS];
        double[] ours = new double[WARM_UPS + ROUNDS];
        for (int round = 0; round < raw.length; round++) {
          raw[round] = STREAM_BYTES * 1e9 / rawNanos(mpi, buffers, windows);
          rawHuge[round] = STREAM_BYTES * 1e9 / rawNanos(mpi, huge, windows);
          ours[round] = STREAM_BYTES * 1e9 / new Layered(bytes, windows).nanos(endpoint);
        }
        rates.put(bytes + " raw", RankPrograms.median(raw, WARM_UPS));
        rates.put(bytes + " ours", RankPrograms.median(ours, WARM_UPS));
        rates.put(bytes + " raw huge", RankPrograms.median(rawHuge, WARM_UPS));
      }
      if (endpoint.rank() == 0) {
        RankPrograms.printJson(rates);
      }
    }
  }

  /** One window more is sent than is timed, so that every buffer has been touched. */
  private static long rawNanos(Mpi mpi, MemorySegment buffers, int windows) {
    long bytes = buffers.byteSize() / WINDOW;
    boolean sends = mpi.rank() == 0;
    int peer = 1 - mpi.rank();
    Mpi.Call data = mpi.function(sends ? "MPI_Isend" : "MPI_Irecv");
    Mpi.Call answer = mpi.function(sends ? "MPI_Irecv" : "MPI_Isend");
    Mpi.Call test = mpi.function("MPI_Test");
    try (Arena arena = Arena.ofConfined()) {
      long requests = arena.allocate(Long.BYTES * WINDOW, Long.BYTES).address();
      MemorySegment status = arena.allocate(64, Long.BYTES);
      long start = 0;
      for (int window = 0; window <= windows; window++) {
        for (long i = 0; i < WINDOW; i++) {
          long buffer = buffers.address() + i * bytes;
          data.invoke(buffer, bytes, mpi.byteType(), peer, 0, mpi.world(), requests + 8 * i);
        }
        for (long i = 0; i < WINDOW; i++) {
          await(test, requests + 8 * i, status);
        }
        answer.invoke(buffers.address(), 0, mpi.byteType(), peer, 1, mpi.world(), requests);
        await(test, requests, status);
        start = window == 0 ? System.nanoTime() : start;
      }
      return System.nanoTime() - start;
    }
  }

  /** MPI_Wait would hold MPI's lock against a progress thread with a last answer to send. */
  private static void await(Mpi.Call test, long request, MemorySegment flagAndStatus) {
    do {
      test.invoke(request, flagAndStatus.address(), flagAndStatus.address() + Long.BYTES);
    } while (flagAndStatus.get(ValueLayout.JAVA_INT, 0) == 0);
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
