package dev.tilechol.solver.ranks;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The ranks of this process. Its calls are collective, and come from one thread at a time.
 *
 * <p>Whatever a rank's work throws leaves the ranks out of step, so it ends the job. Ranks that
 * share one process then simply connect again. An outcome that separate processes must survive,
 * such as a breakdown, is agreed among the ranks and returned as a value.
 */
public final class Ranks implements AutoCloseable {
  private final Supplier<Job> connect;
  private final RuntimeOptions options;
  private final int count;
  private final int firstIndex;
  private final int localCount;
  private final TransportKind transport;
  private final int coresPerRank;
  private final List<String> warnings;

  private @Nullable Job job;
  private List<Rank> local = List.of();
  private volatile @Nullable RankThreads threads;
  private volatile boolean cancelled;

  /** Connects, and starts each rank's workers with options that may depend on the job. */
  public Ranks(Supplier<Job> connect, Function<Job, RuntimeOptions> optionsFor) {
    this.connect = connect;
    Job first = connected();
    try {
      this.options = optionsFor.apply(first);
    } catch (RuntimeException e) {
      first.close();
      throw e;
    }
    this.count = first.endpoints().getFirst().size();
    this.firstIndex = first.endpoints().getFirst().rank();
    this.localCount = first.endpoints().size();
    this.transport = first.transport();
    this.coresPerRank = first.coresPerRank();
    this.warnings = first.warnings();
    start(first);
  }

  private Job connected() {
    try {
      return connect.get();
    } catch (JobFailure e) {
      throw RankFailures.forCaller(e);
    } catch (IllegalArgumentException e) {
      throw BadInputException.of(String.valueOf(e.getMessage()));
    }
  }

  private void start(Job next) {
    job = next;
    List<Rank> started = new ArrayList<>();
    for (Endpoint endpoint : next.endpoints()) {
      started.add(new Rank(started.size(), endpoint, options));
    }
    local = started;
  }

  /** The number of ranks in all processes. */
  public int count() {
    return count;
  }

  /** The number of ranks in this process. */
  public int localCount() {
    return localCount;
  }

  /** The index of this process's first rank. */
  public int firstIndex() {
    return firstIndex;
  }

  public boolean spansProcesses() {
    return localCount < count;
  }

  public RuntimeOptions options() {
    return options;
  }

  public TransportKind transport() {
    return transport;
  }

  /** A rank's share of its host's cores, which is a fraction when ranks outnumber them. */
  public double coresPerRank() {
    return Math.min(coresPerRank, (double) Runtime.getRuntime().availableProcessors() / localCount);
  }

  /** What the user should know about the way that the job was launched. */
  public List<String> warnings() {
    return warnings;
  }

  /** Runs the work on each local rank, and returns their results in order. */
  public <R> List<R> each(Work<R> work) {
    if (job == null && !cancelled) {
      start(connected());
    }
    var next = new RankThreads(local);
    threads = next;
    try {
      // cancel() writes the flag and then reads the threads, so one of the two sees the other.
      if (cancelled) {
        throw new CancellationException("the solver was closed");
      }
      return next.run(work);
    } catch (RuntimeException | Error e) {
      if (!spansProcesses()) {
        close();
      }
      throw e;
    } finally {
      threads = null;
    }
  }

  /** Computes one thing in each process, with the workers of its first rank. */
  public <R> R once(Function<Workspace, R> work) {
    List<R> result = new ArrayList<>();
    each(
        rank -> {
          rank.forEach(
              1,
              (_, scratch) -> {
                if (rank.localIndex() == 0) {
                  result.add(work.apply(scratch));
                }
              });
          return true;
        });
    return result.getFirst();
  }

  /** Each rank fills its part of a matrix of zeros; returns their sum, the same on all. */
  public Matrix sum(int rows, int columns, Part part) {
    return each(rank -> {
          double[] values = new double[Math.multiplyExact(rows, columns)];
          Matrix own = Matrix.wrap(values, rows, columns);
          part.fill(rank, own);
          rank.peers().allReduce(values);
          return own;
        })
        .getFirst();
  }

  /** Deals out steps that fill separate parts of a matrix of zeros, and returns the whole. */
  public Matrix shared(int rows, int columns, int steps, IndexedStep step) {
    return sum(
        rows,
        columns,
        (rank, own) ->
            rank.forEach(
                Math.ceilDiv(steps, count),
                (turn, work) -> {
                  int index = turn * count + rank.index();
                  if (index < steps) {
                    step.run(index, own, work);
                  }
                }));
  }

  /** Returns each rank's value, by rank; the ranks of one process give the same one. */
  public long[] exchange(long value) {
    long[] all = new long[count];
    if (!spansProcesses()) {
      Arrays.fill(all, value);
      return all;
    }
    byte[] own = ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    List<byte[]> gathered = each(rank -> rank.peers().allGather(own)).getFirst();
    Arrays.setAll(all, rank -> ByteBuffer.wrap(gathered.get(rank)).getLong());
    return all;
  }

  /** Process 0's value, on all. Others may have vectors of another width, and so other bits. */
  public double ofFirst(double value) {
    return Double.longBitsToDouble(exchange(Double.doubleToLongBits(value))[0]);
  }

  /** Refuses, on every process, to go on with something that they do not all hold alike. */
  public void requireSame(String what, Supplier<Long> fingerprint) {
    if (!spansProcesses()) {
      return;
    }
    long[] all = exchange(fingerprint.get());
    for (int rank = 1; rank < count; rank++) {
      if (all[rank] != all[0]) {
        throw BadInputException.of(
            "ranks 0 and "
                + rank
                + " were given different "
                + what
                + ". Every rank needs the same options and the same input.");
      }
    }
  }

  /** Ends the other processes, which get this exit code and message. */
  public void abort(int exitCode, String message) {
    if (spansProcesses() && job != null) {
      local.getFirst().endpoint().abort(exitCode, message);
    }
  }

  /** Runs what may fail on this process alone, and makes such a failure end the others too. */
  public <R> R alone(Supplier<R> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw endOthers(e);
    }
  }

  /** Ends the other processes with this one's failure, and returns it. */
  public RuntimeException endOthers(RuntimeException failure) {
    abort(RankFailures.exitCode(failure), RankFailures.message(firstIndex, failure));
    return failure;
  }

  /** Stops the work in hand, and refuses more. Any thread may call this. */
  public void cancel() {
    cancelled = true;
    RankThreads running = threads;
    if (running != null) {
      running.cancel();
    }
  }

  @Override
  public void close() {
    Job open = job;
    job = null;
    if (open != null) {
      local.forEach(rank -> rank.runtime().close());
      local = List.of();
      open.close();
    }
  }

  /** What one rank does, on a thread of its own. */
  @FunctionalInterface
  public interface Work<R> {
    R on(Rank rank) throws InterruptedException;
  }

  /** Fills one rank's term of a sum. */
  @FunctionalInterface
  public interface Part {
    void fill(Rank rank, Matrix own) throws InterruptedException;
  }

  /** Fills the part of a matrix that belongs to one index. */
  @FunctionalInterface
  public interface IndexedStep {
    void run(int index, Matrix whole, Workspace work);
  }
}
