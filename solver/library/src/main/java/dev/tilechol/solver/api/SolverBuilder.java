package dev.tilechol.solver.api;

import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.instrumentation.api.Progress;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Settings;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.profile.ProfileFile;
import dev.tilechol.solver.profile.Switches;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@link Solver}; all have defaults. A bad value gets a {@link BadInputException}
 * that names its option.
 */
public final class SolverBuilder {
  private static final int MAX_THREADS = 4096;
  private static final int MAX_LOOPBACK_RANKS = 1024;

  private OptionalDouble tolerance = OptionalDouble.empty();
  private OptionalInt tileSize = OptionalInt.empty();
  private OptionalInt threads = OptionalInt.empty();
  private OptionalInt lookahead = OptionalInt.empty();
  private Settings.@Nullable Grid grid;
  private int ranks = 1;
  private Transport transport = Transport.AUTO;
  private @Nullable Path rendezvous;
  private Duration peerTimeout = JobOptions.DEFAULT_PEER_TIMEOUT;
  private Multicast multicast = Multicast.AUTO;
  private Switches switches = Switches.DEFAULT;
  private Profile profile = Profile.DEFAULT;
  private @Nullable Path checkpoint;
  private long seed;
  private boolean trace;
  private final List<String> perturbations = new ArrayList<>();
  private @Nullable Consumer<Progress> progress;
  private Consumer<String> warnings =
      text -> System.getLogger("dev.tilechol").log(System.Logger.Level.WARNING, text);

  SolverBuilder() {}

  /**
   * With A scaled to unit diagonal, each tile of A - L Lᵀ gets a Frobenius norm of at most about
   * this; 0 keeps every tile dense. A given tolerance is never changed. The default is 1e-8, and
   * tightens where the matrix needs it.
   */
  public SolverBuilder tolerance(double tolerance) {
    if (!(tolerance >= 0 && tolerance < 1)) {
      throw BadInputException.inParameter(
          "tolerance", "must be at least 0 and below 1, not " + tolerance);
    }
    this.tolerance = OptionalDouble.of(tolerance + 0.0);
    return this;
  }

  /** The most rows in a tile. Any size works with any matrix; the default is fitted to it. */
  public SolverBuilder tileSize(int tileSize) {
    this.tileSize = OptionalInt.of(within("tileSize", tileSize, 1, Integer.MAX_VALUE));
    return this;
  }

  /** The workers in each rank, which change no bit. The default is the rank's share of cores. */
  public SolverBuilder threads(int threads) {
    this.threads = OptionalInt.of(within("threads", threads, 1, MAX_THREADS));
    return this;
  }

  /** Runs this many ranks inside this process, over the loopback transport. The default is 1. */
  public SolverBuilder ranks(int ranks) {
    this.ranks = within("ranks", ranks, 1, MAX_LOOPBACK_RANKS);
    return this;
  }

  /** What carries messages between ranks. The default is {@link Transport#AUTO}. */
  public SolverBuilder transport(Transport transport) {
    this.transport = transport;
    return this;
  }

  /** A folder that all ranks see, where {@link Transport#VERBS} ranks meet without MPI. */
  public SolverBuilder rendezvous(Path folder) {
    this.rendezvous = folder;
    return this;
  }

  /** How long another process may stay silent before it is taken for dead; 20 s by default. */
  public SolverBuilder peerTimeout(Duration peerTimeout) {
    if (!peerTimeout.isPositive()) {
      throw BadInputException.inParameter("peerTimeout", "must be positive");
    }
    this.peerTimeout = peerTimeout;
    return this;
  }

  /** Lays the ranks out as a grid, whose size must be their number. The default is a tall one. */
  public SolverBuilder processGrid(int rows, int columns) {
    if (rows < 1 || columns < 1) {
      throw BadInputException.inParameter(
          "processGrid", "must have positive sides, not " + rows + "x" + columns);
    }
    this.grid = new Settings.Grid(rows, columns);
    return this;
  }

  /**
   * How many tile columns the work near the diagonal runs ahead of the rest. More shortens the
   * critical path, at the price of more messages and partial sums.
   */
  public SolverBuilder lookahead(int columns) {
    this.lookahead = OptionalInt.of(within("lookahead", columns, 0, Integer.MAX_VALUE));
    return this;
  }

  /** The route of a tile to many ranks. The default is {@link Multicast#AUTO}. */
  public SolverBuilder multicast(Multicast multicast) {
    this.multicast = multicast;
    return this;
  }

  /** Switches a method on. Of several calls for one method, the last holds. */
  public SolverBuilder enable(Method method) {
    this.switches = switches.with(method, true);
    return this;
  }

  /** Switches a method off. Of several calls for one method, the last holds. */
  public SolverBuilder disable(Method method) {
    this.switches = switches.with(method, false);
    return this;
  }

  /**
   * Reads the file that {@code tilechol tune} wrote, now. Of its choices only the tile size can
   * change a result's last bits, and {@link #tileSize} overrides that.
   *
   * @throws BadInputException if the file is missing or damaged, or of a newer version
   */
  public SolverBuilder profile(Path file) {
    this.profile = ProfileFile.read(Source.of(file));
    return this;
  }

  /**
   * Saves finished tile columns in this folder, and resumes from those that are there. A program
   * that runs again must factor the same matrices in the same order; another problem is refused.
   */
  public SolverBuilder checkpoint(Path folder) {
    this.checkpoint = folder;
    return this;
  }

  /** The seed of every random choice. The default is 0. */
  public SolverBuilder seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Records every task and transfer of a factorization, for a timeline. Off by default. */
  public SolverBuilder trace(boolean trace) {
    this.trace = trace;
    return this;
  }

  /** Adds a fault for an experiment, such as {@code latency=5ms} or {@code slow-rank=1:4}. */
  public SolverBuilder perturb(String specification) {
    perturbations.add(specification);
    return this;
  }

  /**
   * Hears how far a factorization has come, on process 0 and on a worker thread. It must return
   * quickly, and may call nothing of the solver but {@link Solver#close}.
   */
  public SolverBuilder onProgress(Consumer<Progress> listener) {
    this.progress = listener;
    return this;
  }

  /** Receives each warning, on process 0. By default they go to {@link System.Logger}. */
  public SolverBuilder onWarning(Consumer<String> listener) {
    this.warnings = listener;
    return this;
  }

  /**
   * Starts the workers and connects to the other processes, if there are any.
   *
   * @throws BadInputException if the options contradict each other, or differ between processes
   * @throws RankFailureException if a library, a device or a process is missing
   */
  public Solver build() {
    var job =
        new JobOptions(
            TransportKind.valueOf(transport.name()),
            ranks,
            rendezvous,
            peerTimeout,
            switches.applyTo(Tuning.DEFAULT));
    Profile tuned = profile;
    return Engine.open(
        () -> tuned.open(job),
        new Settings(
            tolerance,
            tileSize,
            threads,
            lookahead,
            grid,
            multicast,
            switches,
            profile,
            checkpoint,
            seed,
            trace,
            List.copyOf(perturbations),
            progress,
            warnings));
  }

  private static int within(String parameter, int value, int least, int most) {
    if (value < least || value > most) {
      String bound = value < least ? "at least " + least : "at most " + most;
      throw BadInputException.inParameter(parameter, "must be " + bound + ", not " + value);
    }
    return value;
  }
}
