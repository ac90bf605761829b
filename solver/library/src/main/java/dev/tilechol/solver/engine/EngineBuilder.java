package dev.tilechol.solver.engine;

import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.instrumentation.api.Progress;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.api.Multicast;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.api.Transport;
import dev.tilechol.solver.factorization.Settings;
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

/** Checks and gathers a solver's options. {@link Solver#builder} finds it as a service. */
public final class EngineBuilder extends SolverBuilder {
  private static final int MAX_THREADS = 4096;
  private static final int MAX_LOOPBACK_RANKS = 1024;

  private FactorizationKind factorization = FactorizationKind.AUTO;
  private OptionalDouble tolerance = OptionalDouble.empty();
  private OptionalDouble accuracy = OptionalDouble.empty();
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

  @Override
  public SolverBuilder tolerance(double tolerance) {
    if (!(tolerance >= 0 && tolerance < 1)) {
      throw BadInputException.inParameter(
          "tolerance", "must be at least 0 and below 1, not " + tolerance);
    }
    this.tolerance = OptionalDouble.of(tolerance + 0.0);
    return this;
  }

  @Override
  public SolverBuilder accuracy(double accuracy) {
    if (!(accuracy > 0 && Double.isFinite(accuracy))) {
      throw BadInputException.inParameter(
          "accuracy", "must be positive and finite, not " + accuracy);
    }
    this.accuracy = OptionalDouble.of(accuracy);
    return this;
  }

  @Override
  public SolverBuilder factorization(FactorizationKind kind) {
    this.factorization = kind;
    return this;
  }

  @Override
  public SolverBuilder tileSize(int tileSize) {
    this.tileSize = OptionalInt.of(within("tileSize", tileSize, 1, Integer.MAX_VALUE));
    return this;
  }

  @Override
  public SolverBuilder threads(int threads) {
    this.threads = OptionalInt.of(within("threads", threads, 1, MAX_THREADS));
    return this;
  }

  @Override
  public SolverBuilder ranks(int ranks) {
    this.ranks = within("ranks", ranks, 1, MAX_LOOPBACK_RANKS);
    return this;
  }

  @Override
  public SolverBuilder transport(Transport transport) {
    this.transport = transport;
    return this;
  }

  @Override
  public SolverBuilder rendezvous(Path folder) {
    this.rendezvous = folder;
    return this;
  }

  @Override
  public SolverBuilder peerTimeout(Duration peerTimeout) {
    if (!peerTimeout.isPositive()) {
      throw BadInputException.inParameter("peerTimeout", "must be positive");
    }
    this.peerTimeout = peerTimeout;
    return this;
  }

  @Override
  public SolverBuilder processGrid(int rows, int columns) {
    if (rows < 1 || columns < 1) {
      throw BadInputException.inParameter(
          "processGrid", "must have positive sides, not " + rows + "x" + columns);
    }
    this.grid = new Settings.Grid(rows, columns);
    return this;
  }

  @Override
  public SolverBuilder lookahead(int columns) {
    this.lookahead = OptionalInt.of(within("lookahead", columns, 0, Integer.MAX_VALUE));
    return this;
  }

  @Override
  public SolverBuilder multicast(Multicast multicast) {
    this.multicast = multicast;
    return this;
  }

  @Override
  public SolverBuilder enable(Method method) {
    this.switches = switches.with(method, true);
    return this;
  }

  @Override
  public SolverBuilder disable(Method method) {
    this.switches = switches.with(method, false);
    return this;
  }

  @Override
  public SolverBuilder profile(Path file) {
    this.profile = ProfileFile.read(Source.of(file));
    return this;
  }

  @Override
  public SolverBuilder checkpoint(Path folder) {
    this.checkpoint = folder;
    return this;
  }

  @Override
  public SolverBuilder seed(long seed) {
    this.seed = seed;
    return this;
  }

  @Override
  public SolverBuilder trace(boolean trace) {
    this.trace = trace;
    return this;
  }

  @Override
  public SolverBuilder perturb(String specification) {
    perturbations.add(specification);
    return this;
  }

  @Override
  public SolverBuilder onProgress(Consumer<Progress> listener) {
    this.progress = listener;
    return this;
  }

  @Override
  public SolverBuilder onWarning(Consumer<String> listener) {
    this.warnings = listener;
    return this;
  }

  @Override
  public Solver build() {
    if (accuracy.isPresent() && tolerance.isPresent()) {
      throw BadInputException.inParameter(
          "accuracy", "cannot be combined with a tolerance, since it chooses one");
    }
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
            factorization,
            tolerance,
            accuracy,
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
