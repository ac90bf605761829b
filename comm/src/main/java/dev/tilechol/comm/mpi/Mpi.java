package dev.tilechol.comm.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.transport.NativeFunction;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * MPI as this process has it: started once, by the first job, and finalized when the process ends.
 * Calls into it are made one at a time, under this object's lock.
 */
public final class Mpi {
  private static final Duration FINALIZE_AFTER_FAILURE = Duration.ofSeconds(3);
  private static final int MAX_ERROR_BYTES = 1024;

  private static @Nullable Future<Mpi> started;

  /** A function whose errors become failures. */
  public final class Call {
    private final String name;
    private final NativeFunction function;

    private Call(String name) {
      this.name = name;
      function = library.function(name);
    }

    /** Handles and addresses are passed as longs. */
    public void invoke(long... arguments) {
      synchronized (Mpi.this) {
        int code = function.call(arguments);
        if (code != 0) {
          throw JobFailure.inTransport(rank, name + " failed on rank " + rank + ": " + text(code));
        }
      }
    }
  }

  private final MpiLibrary library;

  /** The thread that initializes MPI must finalize it, and no blocking call can be interrupted. */
  private final ExecutorService owner =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("tilechol-mpi").factory());

  private final AtomicInteger openJobs = new AtomicInteger();
  private final Queue<Runnable> lastCalls = new ConcurrentLinkedQueue<>();
  private volatile boolean failed;
  private int rank;
  private int size;

  private Mpi(MpiLibrary library, int launchedRank) {
    this.library = library;
    rank = launchedRank;
  }

  /**
   * Starts MPI unless it has been, which waits for every rank.
   *
   * @param launchedRank the rank that the launcher gave this process, for failures
   */
  public static synchronized Mpi start(int launchedRank, Duration limit) {
    if (started == null) {
      MpiLibrary found = MpiLibrary.find(System.getenv(), launchedRank);
      var mpi = new Mpi(found.requireSuitedTo(System.getenv(), launchedRank), launchedRank);
      started = mpi.submit(mpi::initialize);
    }
    return await(started, launchedRank, limit);
  }

  /** Makes calls that block until other ranks make them too, and gives up on them at the limit. */
  <T> T within(Duration limit, Callable<T> calls) {
    return await(submit(calls), rank, limit);
  }

  /** These calls open the network's endpoints, which is when libfabric takes the signals. */
  private <T> Future<T> submit(Callable<T> calls) {
    return owner.submit(
        () -> {
          try {
            return calls.call();
          } finally {
            MpiLibrary.restoreSignalHandlers();
          }
        });
  }

  private static <T> T await(Future<T> calls, int rank, Duration limit) {
    try {
      return calls.get(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof JobFailure known
          ? known
          : JobFailure.inTransport(rank, "MPI could not start: " + e.getCause());
    } catch (TimeoutException _) {
      throw absent(rank, limit);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw JobFailure.interrupted(rank);
    }
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return size;
  }

  public MpiLibrary library() {
    return library;
  }

  public Call function(String name) {
    return new Call(name);
  }

  /** The handle of MPI_COMM_WORLD. */
  public long world() {
    return abi().world();
  }

  /** The handle of MPI_BYTE. */
  public long byteType() {
    return abi().byteType();
  }

  MpiAbi abi() {
    return library.abi();
  }

  void jobOpened() {
    openJobs.incrementAndGet();
  }

  /**
   * Puts off collective calls that a failed job cannot wait for. Over libfabric, MPICH aborts in
   * MPI_Finalize if a window is left, and its status would replace that of the failure.
   */
  void beforeFinalize(Runnable calls) {
    lastCalls.add(calls);
  }

  void jobClosed(boolean orderly) {
    if (!orderly) {
      failed = true;
    }
    openJobs.decrementAndGet();
  }

  private static JobFailure absent(int rank, Duration limit) {
    return JobFailure.inTransport(
        rank,
        "rank %s waited %s s for the others to join over MPI. One has died or cannot be reached; if they are only slow to start, raise the peer timeout."
            .formatted(rank, limit.toSeconds()));
  }

  private Mpi initialize() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment answer = arena.allocate(JAVA_INT);
      function("MPI_Initialized").invoke(answer.address());
      if (answer.get(JAVA_INT, 0) == 0) {
        function("MPI_Init_thread").invoke(0, 0, abi().threadSerialized(), answer.address());
        function("MPI_Comm_set_errhandler").invoke(world(), abi().errorsReturn());
        Runtime.getRuntime().addShutdownHook(new Thread(this::finish, "tilechol-mpi-exit"));
      }
      function("MPI_Query_thread").invoke(answer.address());
      if (answer.get(JAVA_INT, 0) < abi().threadSerialized()) {
        throw JobFailure.inTransport(
            rank,
            library.description() + " does not allow threads. Use one with MPI_THREAD_SERIALIZED.");
      }
      function("MPI_Comm_rank").invoke(world(), answer.address());
      rank = answer.get(JAVA_INT, 0);
      function("MPI_Comm_size").invoke(world(), answer.address());
      size = answer.get(JAVA_INT, 0);
    }
    return this;
  }

  /**
   * MPI_Finalize waits for the other ranks, so none ends, and has the launcher kill the rest,
   * before rank 0 has written its results or its error. With a job still open the process is being
   * stopped, and the others would never come.
   */
  private void finish() {
    if (openJobs.get() > 0) {
      return;
    }
    for (Runnable calls : lastCalls) {
      var _ = owner.submit(calls); // A fault here must not keep MPI from being finalized.
    }
    NativeFunction finalize = library.function("MPI_Finalize");
    CompletableFuture<Integer> done = CompletableFuture.supplyAsync(finalize::call, owner);
    (failed
            ? done.completeOnTimeout(0, FINALIZE_AFTER_FAILURE.toSeconds(), TimeUnit.SECONDS)
            : done)
        .join();
  }

  private String text(int code) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MAX_ERROR_BYTES);
      library
          .function("MPI_Error_string")
          .call(code, text.address(), arena.allocate(JAVA_INT).address());
      return text.getString(0).replaceAll("\\s+", " ");
    }
  }
}
