package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.instrumentation.api.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * The options of a {@link Solver}; all have defaults. A bad value gets a {@link BadInputException}
 * that names its option.
 */
public abstract class SolverBuilder {
  /** For the library's own builder, which {@link Solver#builder} gives. */
  protected SolverBuilder() {}

  /**
   * With A scaled to unit diagonal, each tile of A - L Lᵀ gets a Frobenius norm of at most about
   * this; 0 keeps every tile dense. A given tolerance is never changed. The default is 1e-8, and
   * tightens where the matrix needs it.
   */
  public abstract SolverBuilder tolerance(double tolerance);

  /**
   * The greatest estimated error that a log-determinant or a log-likelihood may have. The solver
   * tightens until it holds, and fails if it cannot. The default is 0.01, or what rounding errors
   * allow. Not with {@link #tolerance}.
   */
  public abstract SolverBuilder accuracy(double accuracy);

  /**
   * Which factorization to take; {@code AUTO} by default. A tolerance, a tile size, a process grid
   * and a lookahead select the flat one, and are refused with the nested one.
   */
  public abstract SolverBuilder factorization(FactorizationKind kind);

  /** The most rows in a tile. Any size works with any matrix; the default is fitted to it. */
  public abstract SolverBuilder tileSize(int tileSize);

  /** The workers in each rank, which change no bit. The default is the rank's share of cores. */
  public abstract SolverBuilder threads(int threads);

  /** Runs this many ranks inside this process, over the loopback transport. The default is 1. */
  public abstract SolverBuilder ranks(int ranks);

  /** What carries messages between ranks. The default is {@link Transport#AUTO}. */
  public abstract SolverBuilder transport(Transport transport);

  /** A folder that all ranks see, where {@link Transport#VERBS} ranks meet without MPI. */
  public abstract SolverBuilder rendezvous(Path folder);

  /**
   * How long another process may stay silent before it is taken for dead. The default is 20 s, or
   * half a second for each GiB of a larger heap.
   */
  public abstract SolverBuilder peerTimeout(Duration peerTimeout);

  /** Lays the ranks out as a grid, whose size must be their number. The default is a tall one. */
  public abstract SolverBuilder processGrid(int rows, int columns);

  /**
   * How many tile columns the work near the diagonal runs ahead of the rest. More shortens the
   * critical path, at the price of more messages and partial sums.
   */
  public abstract SolverBuilder lookahead(int columns);

  /** The route of a tile to many ranks. The default is {@link Multicast#AUTO}. */
  public abstract SolverBuilder multicast(Multicast multicast);

  /** Switches a method on. Of several calls for one method, the last holds. */
  public abstract SolverBuilder enable(Method method);

  /** Switches a method off. Of several calls for one method, the last holds. */
  public abstract SolverBuilder disable(Method method);

  /**
   * Reads the file that {@code tilechol tune} wrote, now. Of its choices only the tile size can
   * change a result's last bits, and {@link #tileSize} overrides that.
   *
   * @throws BadInputException if the file is missing or damaged, or of a newer version
   */
  public abstract SolverBuilder profile(Path file);

  /**
   * Saves finished tile columns in this folder, and resumes from those that are there. A program
   * that runs again must factor the same matrices in the same order; another problem is refused.
   */
  public abstract SolverBuilder checkpoint(Path folder);

  /** The seed of every random choice. The default is 0. */
  public abstract SolverBuilder seed(long seed);

  /** Records every task and transfer of a factorization, for a timeline. Off by default. */
  public abstract SolverBuilder trace(boolean trace);

  /** Adds a fault for an experiment, such as {@code latency=5ms} or {@code slow-rank=1:4}. */
  public abstract SolverBuilder perturb(String specification);

  /**
   * Hears how far a factorization has come, on process 0 and on a worker thread. It must return
   * quickly, and may call nothing of the solver but {@link Solver#close}.
   */
  public abstract SolverBuilder onProgress(Consumer<Progress> listener);

  /** Receives each warning, on process 0. By default they go to {@link System.Logger}. */
  public abstract SolverBuilder onWarning(Consumer<String> listener);

  /**
   * Starts the workers and connects to the other processes, if there are any.
   *
   * @throws BadInputException if the options contradict each other, or differ between processes
   * @throws RankFailureException if a library, a device or a process is missing
   */
  public abstract Solver build();
}
